-- Normalised Google distance (Rubens et al., Eq. 7) of the pairs of terms that share a document.
--
-- Terms count from 1, and `_one` < `_other`. Null where both terms are in every document.
create or replace macro _osql.distances(query_terms, within) as table (
    with _holders as materialized (
        select distinct
            _term,
            _doc
        from _osql.spans(query_terms, within, false, true)
    ),

    _singles as materialized (
        select
            _term,
            count(*) as _df
        from _holders
        group by _term
    ),

    _pairs as (
        select
            _a._term as _one,
            _b._term as _other,
            count(*) as _df
        from _holders as _a
        inner join _holders as _b on _a._doc = _b._doc and _a._term < _b._term
        group by _a._term, _b._term
    )

    select
        _pairs._one,
        _pairs._other,
        ln(greatest(_a._df, _b._df) / _pairs._df)
        / nullif(ln(_osql.n_documents(within) / least(_a._df, _b._df)), 0) as _ngd
    from _pairs
    inner join _singles as _a on _pairs._one = _a._term
    inner join _singles as _b on _pairs._other = _b._term
);
