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
        coalesce(_score.lin, 0) as lin,
        coalesce(_score.weedsprec, 0) as weedsprec,
        coalesce(_score.balprec, 0) as balprec,
        coalesce(_score.ap, 0) as ap,
        coalesce(_score.balap, 0) as balap,
        coalesce(_score.apinc, 0) as apinc,
        coalesce(_score.balapinc, 0) as balapinc,
        coalesce(_score.cosine, 0) as cosine,
        coalesce(_score.clarkede, 0) as clarkede,
        coalesce(_score.invcl, 0) as invcl
    from query_table(pair_table) as _pair
    left join _osql.inclusion('_pair_features') as _score
        on _pair.narrow_id = _score.narrow_id and _pair.broad_id = _score.broad_id
    where _pair.narrow_id is not null and _pair.broad_id is not null
);
