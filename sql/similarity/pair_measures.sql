-- Every inclusion measure for each row of a table of distinct narrow_id, broad_id.
--
-- Terms that share nothing score 0. A pair with a null id is left out.
create or replace macro _osql.pair_measures(pair_table) as table (
    with _pair_features as (
        select * from _osql.pair_overlap(pair_table)
    )

    select
        _pair.narrow_id,
        _pair.broad_id,
        coalesce(columns(_osql.inclusion_measures()), 0)
    from query_table(pair_table) as _pair
    left join _osql.inclusion('_pair_features') as _score  -- noqa: ST11
        on _pair.narrow_id = _score.narrow_id and _pair.broad_id = _score.broad_id
    where _pair.narrow_id is not null and _pair.broad_id is not null
);
