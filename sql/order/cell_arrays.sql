-- For a search to add up: each model's weighted cells, and the tallies, laid end to end.
--
-- A row has the cells of one scope and length. For each run, `_earned` has what it earns when 0, 1,
-- 2 and so on of its pairs disagree with an order.
create or replace macro _osql.cell_arrays(cell_table, weight_table) as table (
    with _wanted as (
        select * from _osql.weighted_cells(cell_table, weight_table)
        union all
        select * from query_table(cell_table)
        where _scope = 'tally'
    ),

    _grouped as (
        select
            _model,
            _scope,
            len(_terms) as _length,
            list({ 'score': _score, 'terms': _terms }) as _cells
        from _wanted
        group by all
    ),

    -- Runs are added in this order, which must not vary with the threads.
    _sorted as (
        select
            * replace (case when _scope = 'whole' then list_sort(_cells) else _cells end as _cells),
            [_osql.run_fit(_d, _length) for _d in range(_osql.n_pairs(_length) + 1)] as _fits
        from _grouped
    )

    select
        _model,
        _scope,
        flatten([_cell.terms for _cell in _cells]) as _terms,
        [_cell.score for _cell in _cells] as _scores,
        case
            when _scope = 'whole'
                then flatten([[_cell.score * _fit for _fit in _fits] for _cell in _cells])
        end as _earned
    from _sorted
    order by _model, _scope, _length
);
