-- A term's feature vector, best feature first.
--
-- Returns  feature, count, weight (positive pointwise mutual information), rank;
--          no rows if the term is unknown
-- Example  from features('juice') limit 10;
create or replace macro features(query_term) as table (
    with _wanted as materialized (
        select _osql.term_id(_osql.checked('{build_id}', query_term)) as _term_id
    )

    select
        _feature.feature,
        _vector.count,
        _vector.weight,
        _vector.rank
    from _wanted
    inner join _osql.vectors as _vector on _wanted._term_id = _vector.term_id
    inner join _osql.features as _feature on _vector.feature_id = _feature.feature_id
    order by _vector.rank
);
