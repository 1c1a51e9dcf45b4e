-- As `pair_counts`, with at most `most_tokens` between the two. No rows if that is null.
--
-- Documents are cut into blocks of `most_tokens` + 1 positions. Within a block every gap is short
-- enough, and beyond the next block none is, so the extremes of each block decide.
create or replace macro _osql.close_pair_counts(span_table, most_tokens) as table (
    with _query as (select _osql.gap_limit(most_tokens) as _gap),

    _spans as materialized (
        select * from query_table(span_table) cross join _query
        where most_tokens is not null
    ),

    _stops as (
        select
            _doc,
            _term,
            _stop // (_gap + 1) as _block,
            unnest([0, 1]) as _ahead,
            min(_stop) as _first,
            max(_stop)::bigint + _gap as _reach
        from _spans
        group by _doc, _term, _gap, _stop // (_gap + 1)
    ),

    _starts as (
        select
            _doc,
            _term,
            _start // (_gap + 1) as _block,
            min(_start) as _first,
            max(_start) as _last
        from _spans
        group by _doc, _term, _start // (_gap + 1)
    )

    select
        _a._term as _earlier,
        _b._term as _later,
        count(distinct _a._doc) as _df
    from _stops as _a
    inner join _starts as _b on _a._doc = _b._doc and _a._block + _a._ahead = _b._block
    where
        _a._term != _b._term
        and case when _a._ahead = 0 then _a._first <= _b._last else _b._first <= _a._reach end
    group by _a._term, _b._term
);
