-- The `spans` of the documents that hold all the terms.
create or replace macro _osql.complete_spans(query_terms) as table (
    with _query as (select len(query_terms::varchar[]) as _n_terms),

    _spans as materialized (select * from _osql.spans(query_terms)),

    _complete as (
        select _doc
        from _spans
        group by _doc
        having count(distinct _term) = (select _n_terms from _query)
    )

    select * from _spans
    semi join _complete using (_doc)
);
