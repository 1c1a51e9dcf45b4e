-- df(a, b) for the ordered pairs of terms in a table of `spans`, where it is not 0.
--
-- With any gap allowed, a precedes b exactly when its first occurrence ends before b's last starts.
create or replace macro _osql.pair_counts(span_table) as table (
    with _extents as materialized (
        select
            _doc,
            _term,
            min(_stop) as _first_stop,
            max(_start) as _last_start
        from query_table(span_table)
        group by _doc, _term
    )

    select
        _a._term as _earlier,
        _b._term as _later,
        count(*) as _df
    from _extents as _a
    inner join _extents as _b on _a._doc = _b._doc
    where _a._term != _b._term and _a._first_stop <= _b._last_start
    group by _a._term, _b._term
);
