-- A row for each feature that the two terms of a pair share.
--
-- pair_table  the name of a table of distinct narrow_id, broad_id
create or replace macro _osql.pair_overlap(pair_table) as table (
    with _broad_vectors as (
        select
            _vector.*,
            _term.n_features
        from _osql.vectors as _vector
        inner join _osql.terms as _term on _vector.term_id = _term.term_id
        where _term.term_id in (select _wanted.broad_id from query_table(pair_table) as _wanted)
    )

    select
        _pair.narrow_id,
        _pair.broad_id,
        _narrow.feature_id,
        _narrow.weight as narrow_weight,
        _broad.weight as broad_weight,
        _narrow.rank as narrow_rank,
        _broad.rank as broad_rank,
        _broad.n_features as broad_size
    from query_table(pair_table) as _pair
    inner join _osql.vectors as _narrow on _pair.narrow_id = _narrow.term_id
    inner join _broad_vectors as _broad
        on _pair.broad_id = _broad.term_id and _narrow.feature_id = _broad.feature_id
);
