-- The occurrences of the terms in any inflection, where a longer term consumes those inside it.
create or replace macro _osql.mentions(query_terms, within) as table (
    with _spans as materialized (select * from _osql.spans(query_terms, within, true)),

    _covered as (
        select
            _doc,
            _start as _phrase_start,
            _stop as _phrase_stop,
            unnest(range(_start, _stop))::integer as _position
        from _spans
        where _stop - _start > 1
    ),

    _longest as materialized (
        select _spans.* from _spans
        left join _covered
            on
                _spans._doc = _covered._doc
                and _spans._start = _covered._position
                and _spans._stop <= _covered._phrase_stop
                and _spans._stop - _spans._start < _covered._phrase_stop - _covered._phrase_start
        where _covered._doc is null
    )

    select * from _osql.unmirrored('_longest')
);
