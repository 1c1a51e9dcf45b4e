-- The kept passages from $first to $last, with their parses.
with passages as (
    select
        *,
        lag(doc_id) over (order by passage_id) as previous_doc_id
    from corpus._osql.passages
    where passage_id between $first - 1 and $last
),

parses as (
    select * from corpus._osql.parses
    where passage_id between $first and $last
)

select
    documents.source_id,
    documents.id,
    passages.previous_doc_id is not distinct from passages.doc_id as continues,
    passages.text,
    parses.parse,
    parses.text_digest,
    passages.doc_id,
    passages.first_position,
    passages.n_tokens
from passages
inner join corpus._osql.documents as documents on passages.doc_id = documents.doc_id
left join parses on passages.passage_id = parses.passage_id
where
    passages.passage_id >= $first
    and documents.source_id in (select unnest($source_ids::integer[]))
order by passages.passage_id;
