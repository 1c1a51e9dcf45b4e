-- df(S): the number of documents that hold the terms in this order. Null if a term is null.
create or replace macro _osql.sequence_count(query_terms, most_tokens, within) as (
    with _query as materialized (
        select
            query_terms::varchar[] as _terms,
            most_tokens is null as _any_gap,
            _osql.gap_limit(most_tokens) as _gap
    ),

    -- A span is one number, so that spans sort by their starts.
    _occurrences as (
        select
            _doc,
            _term,
            list((_start::bigint << 32) + _stop) as _spans
        from _osql.complete_spans(query_terms, within)
        group by _doc, _term
    ),

    _documents as (
        select list_select(list(_spans), list_grade_up(list(_term))) as _steps
        from _occurrences
        group by _doc
    ),

    _matches as (
        select _osql.last_spans(_documents._steps, _query._any_gap, _query._gap) as _last
        from _documents cross join _query
    )

    select
        case
            when len(_terms) = 0 then error('ordersql: the list of terms is empty.')
            when list_count(_terms) = len(_terms) then (select count(_last[1]) from _matches)
        end
    from _query
);
