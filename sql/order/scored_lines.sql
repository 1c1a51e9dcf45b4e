-- Every line of up to 7 terms: `_order`, which starts from its lower end, and what that order and
-- its reverse earn in each model. `weighted_table` has the rows of `weighted_cells`.
create or replace macro _osql.scored_lines(weighted_table, n_terms) as table (
    with recursive _grown (_order, _length) as (
        select
            [1] as _order,
            n_terms as _length
        union all
        select
            _order[:_gap] || [(len(_order) + 1)::integer] || _order[_gap + 1:] as _order,
            _length
        from _grown
        cross join range(7) as _gaps (_gap)
        where _gap <= len(_order) and len(_order) < _length
    ),

    _masked_lines as materialized (
        select
            _order,
            row_number() over () as _line,
            _osql.pair_bits(_order, 7) as _before,
            _osql.pair_bits(_order, 1) as _beside
        from _grown
        where len(_order) = _length and _order[1] < _order[-1]
    ),

    _masked_cells as materialized (
        select
            _model,
            _scope,
            _score,
            len(_terms) as _length,
            _osql.pair_bits(_terms, 7) as _with,
            _osql.pair_bits(list_reverse(_terms), 7) as _against
        from query_table(weighted_table)
    ),

    _shares as (
        select
            _line,
            _model,
            _score,
            case _scope
                when 'before' then bit_count(_before & _with)
                when 'beside' then bit_count(_beside & _with)
                else _osql.run_fit(bit_count(_before & _against), _length)
            end as _forward,
            case _scope
                when 'before' then bit_count(_before & _against)
                when 'beside' then bit_count(_beside & _against)
                else _osql.run_fit(bit_count(_before & _with), _length)
            end as _backward
        from _masked_lines
        cross join _masked_cells
    ),

    _sums as (
        select
            _line,
            _model,
            _osql.stable_sum(_score * _forward) as _forward,
            _osql.stable_sum(_score * _backward) as _backward
        from _shares
        group by _line, _model
    )

    select
        _order,
        _model,
        _forward,
        _backward
    from _sums
    inner join _masked_lines using (_line)
);
