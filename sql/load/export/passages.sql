-- The kept passages from $first_id to $last_id, with their parses.
with passages as (
    select
        *,
        lag(doc_id, 1, -1) over (order by passage_id) as previous_doc_id
    from corpus._osql.passages
    where passage_id between $first_id - 1 and $last_id
),

parses as (
    select * from corpus._osql.parses
    where passage_id between $first_id and $last_id
)

select
    documents.source_id,
    documents.id,
    passages.previous_doc_id = passages.doc_id as continues,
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
    passages.passage_id >= $first_id
    and documents.source_id in (select unnest($source_ids::integer[]))
order by passages.passage_id;
