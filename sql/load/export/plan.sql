-- Cuts the kept passages into runs of about $shard_tokens tokens.
with kept as (
    select
        passages.passage_id,
        -- A parsed token takes about ten times the memory.
        floor(
            sum(8 + passages.n_tokens * if(parses.passage_id is null, 1, 10))
                over (order by passages.passage_id)
            / $shard_tokens
        ) as shard
    from corpus._osql.passages as passages
    inner join corpus._osql.documents as documents on passages.doc_id = documents.doc_id
    left join corpus._osql.parses as parses on passages.passage_id = parses.passage_id
    where documents.source_id in (select unnest($source_ids::integer[]))
)

select
    min(passage_id) as first_passage,
    max(passage_id) as last_passage
from kept
group by shard
order by shard;
