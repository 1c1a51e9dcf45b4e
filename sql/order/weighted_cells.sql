-- The cells of `order_cells` times their weights, added up over the signals of each model.
--
-- Beyond `most_run_pairs`, the lightest runs are left out.
create or replace macro _osql.weighted_cells(cell_table, weight_table) as table (
    with _summed as materialized (
        select
            _given._model,
            _cell._scope,
            _cell._terms,
            -- Scaled, since a long list that is often repeated is too large an addend.
            64 * _osql.stable_sum(_given._weight * _cell._value / 64) as _score
        from query_table(cell_table) as _cell
        inner join query_table(weight_table) as _given on _cell._signal = _given._signal
        group by all
    )

    select * from _summed
    where _scope != 'whole'

    union all

    select * from _summed
    where _scope = 'whole'
    qualify
        sum(_osql.n_pairs(len(_terms))) over (
            partition by _model order by _score desc, _terms asc rows unbounded preceding
        ) < _osql.most_run_pairs()
);
