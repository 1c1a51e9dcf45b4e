-- Shows a file of format version 1, attached as `corpus`, as one of the current version.
create temp view stored_meta as
select
    []::varchar[] as fields,
    (select coalesce(max(doc_id) + 1, 0) from corpus._osql.documents) as next_doc_id,
    (select coalesce(max(word_id) + 1, 0) from corpus._osql.words) as next_word_id;

create temp view stored_sources as
select
    *,
    null::varchar as route_digest
from corpus._osql.sources;

create temp view stored_documents as
select
    *,
    null::json as metadata
from corpus._osql.documents;

create temp view stored_blocks as
select
    0 as passage_id,
    '' as kind,
    0 as parent,
    0 as place,
    0 as cell,
    0 as depth,
    0 as text_start,
    0 as text_stop
where false;
