-- The `spans` of the documents that hold all the terms.
create or replace macro _osql.complete_spans(query_terms, within := null) as table (
    with _query as (select len(query_terms::varchar[]) as _n_terms),

    _spans as materialized (
        select
            _term,
            _doc,
            _start,
            _stop
        from _osql.spans(query_terms, within)
    ),

    _complete as (
        select _doc
        from _spans cross join _query
        group by _doc, _n_terms
        having count(distinct _term) = _n_terms
    )

    select _spans.* from _spans
    inner join _complete on _spans._doc = _complete._doc
);
