-- The spellings of each term, its own included, in order of key.
create or replace table _osql.forms (  -- noqa: PRS
    key varchar using compression uncompressed,  -- every query searches it
    form varchar,
    term_id integer,
    count double,
    priority integer  -- 1 for the term that this key resolves to
);
