-- The distinct runs. Each counts once in a document, or once in each section of a long one.
create or replace macro _osql.run_counts(mention_table) as table (
    with _sections as (
        select
            _kind,
            _terms,
            _starts[1] // 2000 as _section,
            max(_weight) as _weight
        from _osql.all_runs(mention_table)
        group by _kind, _terms, _doc, _section
    )

    select
        _kind,
        _terms,
        count(*) as _count,
        sum(ceil(_weight * 1024)) / 1024 as _weight  -- whole numbers, so the sum is exact
    from _sections
    group by _kind, _terms
);
