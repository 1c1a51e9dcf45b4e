-- The postings, in segments of millions of rows. Each is sorted by word, so zone maps find one.
-- Naming a compression spares DuckDB from trying them all.
create table _osql.positions (  -- noqa: PRS
    word_id integer using compression rle,
    doc_id integer,
    position integer using compression bitpacking,  -- from 0
    -- Adds 1 if the token has a capital, and 2 if it is the word's first or last in the document.
    flags utinyint using compression bitpacking
);
