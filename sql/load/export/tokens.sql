-- The tokens of the `exported` passages, each with its place in the shard's stream.
with spans as (
    select
        doc_id,
        min(first_position) as first_position,
        sum(n_tokens) as n_tokens,
        sum(sum(n_tokens)) over (order by doc_id) - sum(n_tokens) as first_place
    from exported
    group by doc_id
)

select
    positions.word_id,
    positions.capital::integer as capital,
    positions.position - spans.first_position + spans.first_place::integer as place
from corpus._osql.positions as positions
inner join spans on positions.doc_id = spans.doc_id
where positions.position - spans.first_position between 0 and spans.n_tokens::integer - 1;
