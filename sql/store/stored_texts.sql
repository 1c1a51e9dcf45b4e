-- The stored documents of one source, each with a digest of its text.
with documents as (
    select * from stored_documents
    where source_id = $source_id
)

select
    documents.doc_id,
    documents.id,
    md5(string_agg(md5(passages.text), '' order by passages.passage_id)) as digest,
    documents.n_tokens = 0 as is_empty,
    documents.metadata::varchar as metadata
from corpus._osql.passages as passages
inner join documents on passages.doc_id = documents.doc_id
group by documents.doc_id, documents.id, documents.n_tokens, documents.metadata
order by documents.doc_id;
