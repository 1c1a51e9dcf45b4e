-- The index, both ways: from a word to its places, and from a place to its word.

-- The postings, in segments of millions of rows. Each is sorted by word, so zone maps find one.
create table _osql.positions (
    word_id integer,
    doc_id integer,
    position integer,  -- from 0
    -- Adds 1 if the token has a capital, and 2 if it is the word's first or last in the document.
    flags utinyint
);

-- The tokens in reading order. DuckDB unpacks only the arrays that a join picks, unlike lists.
create table _osql.lines (
    -- The document's first_line + position // 32; two passages may share one. DuckDB's joins skip
    -- row groups only if their key is dense.
    line_id integer,
    passage_id integer,
    codes integer[32]  -- twice the word_id, plus 1 for a capital; -1 outside the passage
);
