-- Every measure for a JSON list of [narrow, broad] pairs.
with listed_pairs as (
    select
        pair[1] as narrow,
        pair[2] as broad
    from unnest($1::json::varchar[][]) as listed (pair)
)

select * from _osql.table_measures('listed_pairs')
