-- For each of the `openings` of a new corpus's documents, the key that it had in the old one.
-- It is the same document if its id, its first passage and the name of its file are.
with old as (
    select
        documents.doc_id,
        hash(parse_filename(sources.name), hash(documents.id, passages.text)) as digest
    from corpus._osql.passages as passages
    inner join corpus._osql.documents as documents on passages.doc_id = documents.doc_id
    inner join corpus._osql.sources as sources on documents.source_id = sources.source_id
    where passages.first_position = 0
),

old_copies as (
    select
        *,
        row_number() over (partition by digest order by doc_id) as copy
    from (select distinct * from old) as each_once
),

new as (
    select
        openings.place,
        hash(parse_filename(sources.name), openings.digest) as digest
    from openings
    inner join _osql.sources as sources on openings.source_id = sources.source_id
),

new_copies as (
    select
        *,
        row_number() over (partition by digest order by place) as copy
    from new
)

select coalesce(old_copies.doc_id, -1) as doc_id
from new_copies
left join old_copies using (digest, copy)
order by new_copies.place;
