-- The inclusion measures of two typed terms; no row if either is unknown.
create or replace macro _osql.typed_measures(narrow_term, broad_term) as table (
    with _one_pair as materialized (
        select * from _osql.typed_pair(narrow_term, broad_term)
    )

    select * from _osql.pair_measures('_one_pair')
);
