-- Why the default order method scores the terms, in the order given, as it does.
--
-- query_terms  words or phrases, matched in any inflection
-- within       the name of a table of the documents to read; null reads all
-- Returns      signal, value, weight, score (value times weight). The scores add up to the order's;
--              compare it only with another order of the same terms.
-- Example      from order_signals(['egg', 'larva', 'pupa']);
create or replace macro order_signals(query_terms, within := null) as table (
    with _request as materialized (
        select * from _osql.numbered_terms(_osql.checked('{build_id}', query_terms))
    ),

    _signal_cells as materialized (select * from _osql.all_cells('_request', within)),

    _signal_weights as materialized (
        select * from _osql.order_weights()
        where _model = 'runs order'
    ),

    -- The join leaves out the runs that the search does.
    _placed as (
        select
            _signal_cells.*,
            list_select(_request._places, _signal_cells._terms) as _places
        from _signal_cells
        inner join _osql.weighted_cells('_signal_cells', '_signal_weights') using (_scope, _terms)
        cross join _request
    ),

    _earned as (
        select
            _signal,
            _value * case _scope
                when 'before' then (_places[1] < _places[2])::double
                when 'beside' then (_places[1] + 1 = _places[2])::double
                when 'whole' then _osql.run_fit(_osql.inversions(_places), len(_places))
            end as _value
        from _placed
    ),

    _totals as (
        select
            _signal,
            sum(_value order by _value) as _value  -- a long run is too much for `stable_sum`
        from _earned
        group by _signal
    )

    select
        _signal as signal,
        coalesce(_totals._value, 0) as value,
        _signal_weights._weight as weight,
        coalesce(_totals._value, 0) * _signal_weights._weight as score
    from _signal_weights
    left join _totals using (_signal)
    order by signal
);
