-- The stored passages from $first_id to $last_id as a load's input, less the `removed` documents.
with passages as (
    select
        *,
        lag(doc_id, 1, -1) over (order by passage_id) = doc_id as continues
    from corpus._osql.passages
    where passage_id between $first_id - 1 and $last_id
),

parses as (
    select * from corpus._osql.parses
    where passage_id between $first_id and $last_id
),

blocks as (
    select
        passage_id,
        list(
            struct_pack(text_start, text_stop, kind, parent, place, cell, depth) order by text_start
        ) as blocks
    from stored_blocks
    where passage_id between $first_id and $last_id
    group by passage_id
)

select
    documents.source_id,
    passages.doc_id,
    documents.id,
    passages.text,
    passages.continues,
    parses.parse,
    documents.metadata::varchar as metadata,
    blocks.blocks,
    parses.text_digest
from passages
inner join stored_documents as documents on passages.doc_id = documents.doc_id
left join parses on passages.passage_id = parses.passage_id
left join blocks on passages.passage_id = blocks.passage_id
anti join removed on passages.doc_id = removed.doc_id
where passages.passage_id >= $first_id
order by passages.passage_id;
