-- The tokens in reading order. DuckDB unpacks only the arrays that a join picks, unlike lists.
create table _osql.lines (
    -- The document's first_line + position // 32; two passages may share one. DuckDB's joins skip
    -- row groups only if their key is dense.
    line_id integer,
    passage_id integer,
    codes integer[32]  -- twice the word_id, plus 1 for a capital; -1 outside the passage
);
