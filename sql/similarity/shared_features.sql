-- The features of u that v includes, each with its share of every inclusion measure.
--
-- Returns  feature, its weight and rank in each vector, and a column for each measure, which adds
--          up to the pair's score. A balanced measure is split evenly between its two factors.
-- Example  from shared_features('juice', 'food') limit 10;
create or replace macro shared_features(u, v) as table (
    with _one_pair as materialized (
        select * from _osql.typed_pair(_osql.checked('{build_id}', u), v)
    ),

    _included as materialized (
        select * from _osql.pair_overlap('_one_pair')
    ),

    _each_feature as (
        select * from _osql.addends('_included')
    )

    select
        _feature.feature,
        _part.narrow_weight,
        _part.broad_weight,
        _part.narrow_rank,
        _part.broad_rank,
        _part.lin,
        _part.weedsprec,
        _whole.balprec * (_part.lin / _whole.lin + _part.weedsprec / _whole.weedsprec) / 2
            as balprec,
        _part.ap,
        _whole.balap * (_part.lin / _whole.lin + _part.ap / _whole.ap) / 2 as balap,
        _part.apinc,
        _whole.balapinc * (_part.lin / _whole.lin + _part.apinc / _whole.apinc) / 2 as balapinc,
        _part.cosine,
        _part.clarkede,
        _whole.invcl * _part.clarkede / _whole.clarkede as invcl
    from _osql.formulas('_each_feature') as _part
    cross join _osql.inclusion('_included') as _whole
    inner join _osql.features as _feature on _part.feature_id = _feature.feature_id
    order by _part.narrow_rank
);
