-- Only positive weights, in order of term_id and rank. Naming each compression spares DuckDB from
-- trying them all; weights would shrink little, and take twice as long to read.
create or replace table _osql.vectors (  -- noqa: PRS
    term_id integer using compression rle,
    feature_id integer using compression bitpacking,
    count double using compression alp,
    weight double using compression uncompressed,
    rank integer using compression bitpacking
);
