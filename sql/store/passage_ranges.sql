-- Cuts the passages of a database into runs of about $size tokens, with a cut before $boundary.
with costs as (
    select
        passages.passage_id,
        -- A passage takes a line at least, and a parsed token about ten times the memory.
        32 + passages.n_tokens * if(parses.passage_id is null, 1, $parsed_cost) as cost
    from query_table($database || '._osql.passages') as passages
    left join query_table($database || '._osql.parses') as parses using (passage_id)
),

parts as (
    select
        passage_id,
        sum(cost) over (order by passage_id) // $size as part
    from costs
)

select
    min(passage_id) as first_id,
    max(passage_id) as last_id
from parts
group by part, passage_id < $boundary
order by first_id;
