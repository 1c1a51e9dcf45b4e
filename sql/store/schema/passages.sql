-- The text. Long documents are cut into passages, which concatenate to the document.
create table _osql.passages (  -- noqa: PRS
    passage_id integer,
    doc_id integer,
    first_position integer,
    n_tokens integer,
    text varchar using compression zstd
);
