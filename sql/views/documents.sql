-- The documents, with the file each came from. `id` is the input's own.
--
-- `document` is unique, and never changes. `metadata` has the kept columns, as JSON.
create or replace view documents as
with long_documents as (
    select distinct doc_id from _osql.passages
    qualify count(*) over (partition by doc_id) > 1
),

texts as (
    select
        doc_id,
        text
    from _osql.passages
    anti join long_documents using (doc_id)
    union all
    select
        doc_id,
        string_agg(text, '' order by passage_id) as text
    from _osql.passages
    semi join long_documents using (doc_id)
    group by doc_id
)

select
    _document.id,
    _source.name as source,
    texts.text,
    _document.n_tokens,
    _document.doc_id as document,
    _document.metadata
from texts
inner join _osql.documents as _document on texts.doc_id = _document.doc_id
inner join _osql.sources as _source on _document.source_id = _source.source_id;
