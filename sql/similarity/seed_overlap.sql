-- Like `pair_overlap`, for each seed against every other term, in one scan of the vectors.
--
-- seed_table      the name of a table of distinct seed_id
-- seed_is_narrow  whether the seed takes the narrow side of each pair
create or replace macro _osql.seed_overlap(seed_table, seed_is_narrow) as table (
    -- The limit stops DuckDB from putting off these joins until after the large one below.
    with _seed_vectors as materialized (
        select
            _vector.*,
            _term.n_features
        from query_table(seed_table) as _seed
        inner join _osql.terms as _term on _seed.seed_id = _term.term_id
        inner join _osql.vectors as _vector on _seed.seed_id = _vector.term_id
        limit 1e18  -- noqa: AM09
    )

    select
        _other.term_id as narrow_id,
        _own.term_id as broad_id,
        _own.feature_id,
        _other.weight as narrow_weight,
        _own.weight as broad_weight,
        _other.rank as narrow_rank,
        _own.rank as broad_rank,
        _own.n_features as broad_size
    from _osql.vectors as _other
    inner join _seed_vectors as _own on _other.feature_id = _own.feature_id
    where not seed_is_narrow
    union all
    select
        _own.term_id as narrow_id,
        _other.term_id as broad_id,
        _own.feature_id,
        _own.weight as narrow_weight,
        _other.weight as broad_weight,
        _own.rank as narrow_rank,
        _other.rank as broad_rank,
        _term.n_features as broad_size
    from _osql.vectors as _other
    inner join _seed_vectors as _own on _other.feature_id = _own.feature_id
    inner join _osql.terms as _term on _other.term_id = _term.term_id
    where seed_is_narrow
);
