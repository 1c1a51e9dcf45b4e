-- Gives the `amended` documents their new source or metadata, where that is not null.
update _osql.documents as stored
set
    source_id = coalesce(amended.source_id::integer, stored.source_id),
    metadata = coalesce(amended.metadata::json, stored.metadata)
from amended
where stored.doc_id = amended.doc_id;
