-- How much more general v is than u, by the entropy of each one's most typical features.
--
-- It gives a pair's direction, and says nothing of whether the two are related.
--
-- u, v        the narrow term and the broad one, as constants or columns
-- n_features  how many features of each term count, by local mutual information
-- Returns     at most 1, and above 0 if v is the more general;
--             null if either term is unknown, or v's features have no entropy
-- Source      Santus, Lenci, Lu and Schulte im Walde 2014
-- Example     select slqs('juice', 'food');
create or replace macro slqs(u, v, n_features := 50) as (
    with _one_pair as materialized (
        select * from _osql.typed_pair(_osql.checked('{build_id}', u), v)
    ),

    _typical as (
        select
            _vector.term_id,
            _vector.feature_id,
            row_number() over (
                partition by _vector.term_id
                order by _vector.count * _vector.weight desc, _vector.rank asc
            ) as _place
        from (select distinct unnest([narrow_id, broad_id]) as _id from _one_pair) as _side
        inner join _osql.vectors as _vector on _side._id = _vector.term_id
    ),

    -- With n the sum of a feature's counts c, its entropy is ln n - Σ (c ln c) / n.
    _entropies as (
        select
            _typical.term_id,
            greatest(0, round(
                ln(sum(_use.count)) - sum(_use.count * ln(_use.count)) / sum(_use.count), 9
            )) as _entropy
        from _typical
        inner join _osql.vectors as _use on _typical.feature_id = _use.feature_id
        where _typical._place <= n_features
        group by _typical.term_id, _typical.feature_id
    )

    select
        1
        - median(_entropy) filter (where _entropies.term_id = _one_pair.narrow_id)
        / nullif(median(_entropy) filter (where _entropies.term_id = _one_pair.broad_id), 0)
    from _entropies
    cross join _one_pair
);
