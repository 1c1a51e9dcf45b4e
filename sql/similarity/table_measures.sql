-- Every measure for each row of a table of typed narrow, broad, in the table's order.
create or replace macro _osql.table_measures(typed_table) as table (
    with _typed_rows as materialized (
        select
            row_number() over () as _row,
            _given.narrow::varchar as narrow,
            _given.broad::varchar as broad
        from query_table(typed_table) as _given
    ),

    _resolved_rows as materialized (
        select
            *,
            _osql.term_id(narrow) as narrow_id,
            _osql.term_id(broad) as broad_id
        from _typed_rows
    ),

    _distinct_pairs as materialized (
        select distinct
            narrow_id,
            broad_id
        from _resolved_rows
    ),

    _measured as (
        select * from _osql.pair_measures('_distinct_pairs')
    )

    select
        _given.narrow,
        _given.broad,
        _score.* exclude (narrow_id, broad_id)
    from _resolved_rows as _given
    left join _osql.with_hybrid('_measured') as _score
        on _given.narrow_id = _score.narrow_id and _given.broad_id = _score.broad_id
    order by _given._row
);
