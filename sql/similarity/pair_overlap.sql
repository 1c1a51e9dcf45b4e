-- A row for each feature that the two terms of a pair share.
--
-- pair_table  the name of a table of distinct narrow_id, broad_id
create or replace macro _osql.pair_overlap(pair_table) as table (
    -- The computed key stops DuckDB from joining in another order, which would copy the broad
    -- term's vector for each of its pairs.
    with _tested as (
        select
            _pair.narrow_id,
            _pair.broad_id,
            _vector.feature_id,
            _vector.weight as narrow_weight,
            _vector.rank as narrow_rank,
            (_pair.broad_id::bigint << 32) + _vector.feature_id as _cell
        from query_table(pair_table) as _pair
        inner join _osql.vectors as _vector on _pair.narrow_id = _vector.term_id
    ),

    _broad_terms as (
        select
            _pair.broad_id,
            any_value(_term.n_features) as broad_size
        from query_table(pair_table) as _pair
        inner join _osql.terms as _term on _pair.broad_id = _term.term_id
        group by _pair.broad_id
    ),

    _relevant as (
        select
            _vector.weight as broad_weight,
            _vector.rank as broad_rank,
            _broad_terms.broad_size,
            (_vector.term_id::bigint << 32) + _vector.feature_id as _cell
        from _broad_terms
        inner join _osql.vectors as _vector on _broad_terms.broad_id = _vector.term_id
    )

    select * exclude (_cell)
    from _tested
    inner join _relevant using (_cell)
);
