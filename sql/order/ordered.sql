-- The terms in the order that the corpus gives them: the answer of `ordersql order`.
--
-- query_terms  2 to 7 words or phrases, matched in any inflection
-- within       the name of a table of the documents to read; null reads all
-- Returns      rank (tied terms share one), term, confidence (the chance that the whole order, or
--              its reverse, is right). Fails if a term shares no document with another.
-- Example      from ordered(['pupa', 'egg', 'adult', 'larva']);
create or replace macro ordered(query_terms, within := null) as table (
    with _request as materialized (
        select
            _keys,
            case
                when len(_texts) <= 7 then _texts
                else error('ordersql: `ordered` takes up to 7 terms. Use `ordersql order`.')
            end as _texts,
            1e-9 as _rounding
        from _osql.numbered_terms(_osql.checked('{build_id}', query_terms))
    ),

    _signal_cells as materialized (
        select * from _osql.order_cells(
            (select _texts from _request), (select _keys from _request), within
        )
    ),

    _signal_weights as materialized (select * from _osql.order_weights()),

    _weighted as (select * from _osql.weighted_cells('_signal_cells', '_signal_weights')),

    _scored as materialized (
        select * from _osql.scored_lines('_weighted', (select len(_keys) from _request))
    ),

    _lines as (
        select
            _order,
            coalesce(max(_forward) filter (where _model = 'runs order'), 0) as _forward,
            coalesce(max(_backward) filter (where _model = 'runs order'), 0) as _backward,
            coalesce(max(_forward - _backward) filter (where _model = 'runs direction'), 0)
                as _margin,
            coalesce(max(_forward) filter (where _model = 'runs confidence'), 0) as _support,
            coalesce(max(_backward) filter (where _model = 'runs confidence'), 0) as _back_support
        from _scored
        group by _order
    ),

    _best_lines as materialized (
        select
            case when _margin > -_rounding then _order else list_reverse(_order) end as _faced,
            case when _margin > -_rounding then _support else _back_support end as _support,
            abs(_margin) as _margin,
            len(_order) = 2 and abs(_margin) < _rounding as _is_toss_up,
            _chance
        from _osql.line_chances('_lines')
        cross join _request
        qualify _chance >= max(_chance) over () * (1 - _rounding)
    ),

    _chosen as materialized (
        select * from _best_lines
        order by _faced
        limit 1
    ),

    -- Each best line, as the places that its terms have in the chosen one.
    _rivals as (
        select list_select(list_grade_up(_chosen._faced), _best_lines._faced) as _places
        from _best_lines
        cross join _chosen
    ),

    _aligned as (
        select
            list_sum([_place * (2 * _at - len(_places) - 1) for _place, _at in _places]) as _trend,
            case when _trend < 0 then list_reverse(_places) else _places end as _turned
        from _rivals
    ),

    -- A term ties with the one before it if some best line has another set of terms before it.
    _placed as materialized (
        select
            _place,
            _faced[_place] as _term,
            _place > 1 and bool_or(_is_toss_up or list_max(_turned[:_place - 1]) >= _place) as _tied
        from _aligned
        cross join _chosen
        inner join range(1, 8) as _numbers (_place) on _place <= len(_faced)
        group by _place, _term
    ),

    _answer as (
        select
            len(_faced) as _n_terms,
            (select count_if(_tied) from _placed) as _n_ties,
            false as _anchored,
            _chance,
            _margin,
            _support
        from _chosen
    ),

    _ranked as (
        select
            *,
            max(case when not _tied then _place end) over (order by _place) as _rank
        from _placed
    ),

    _meeting as (
        select unnest(_terms) as _met from _signal_cells
        where _signal = 'document'
    )

    select
        _rank as rank,
        _texts[_term] as term,
        _confidence as confidence
    from _ranked
    cross join _request
    cross join _osql.runs_confidence('_answer', '_signal_weights')
    where
        case
            when _term in (select _met from _meeting) then true
            else error('ordersql: there is no evidence on where ' || _texts[_term] || ' goes.')
        end
    order by _place
);
