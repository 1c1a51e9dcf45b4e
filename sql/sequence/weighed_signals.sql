-- The rows of a table with the map `_signals`, and the `_confidence` that the weights give each.
create or replace macro _osql.weighed_signals(signal_table, weight_table) as table (
    with _chosen as (
        select
            list(_signal order by _signal) as _names,
            list(_weight order by _signal) as _weights
        from query_table(weight_table)
    )

    select
        _given.*,
        _osql.chance(list_dot_product(_weights, [coalesce(_signals[_name], 0) for _name in _names]))
            as _confidence
    from query_table(signal_table) as _given
    cross join _chosen
);
