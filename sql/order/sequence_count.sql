-- df(S): the number of documents that hold the terms in this order. Null if a term is null.
create or replace macro _osql.sequence_count(query_terms, most_tokens) as (
    with _query as materialized (
        select
            query_terms::varchar[] as _terms,
            _osql.gap_limit(most_tokens) as _gap
    ),

    _spans as materialized (select * from _osql.spans(query_terms)),

    _complete as (
        select _doc
        from (select distinct _doc, _term from _spans)
        group by _doc
        having count(*) = (select len(_terms) from _query)
    ),

    _occurrences as (
        select
            _doc,
            _term,
            min(_stop - _start) as _length,
            list_sort(list(_start)) as _starts
        from _spans
        semi join _complete using (_doc)
        group by _doc, _term
    ),

    _documents as (
        select list_sort(list({ '_term': _term, '_length': _length, '_starts': _starts })) as _steps
        from _occurrences
        group by _doc
    ),

    -- Each step keeps the occurrences of its term that can continue the sequence.
    _matches as (
        select
            list_reduce(
                _documents._steps,
                lambda _done, _next: {
                    '_term': _next._term,
                    '_length': _next._length,
                    '_starts': _osql.follow(
                        [_at + _done._length for _at in _done._starts], _next._starts, _query._gap
                    )
                }
            )._starts as _starts
        from _documents cross join _query
    )

    select
        case
            when len(_terms) = 0 then error('ordersql: the list of terms is empty.')
            when list_count(_terms) = len(_terms)
                then (select count(*) from _matches where len(_starts) > 0)
        end
    from _query
);
