-- The terms in the order that the corpus gives them: the answer of `ordersql order`.
--
-- query_terms  2 to 7 labels, words or phrases, matched in any inflection
-- within       the name of a table of the documents to read; null reads all
-- Returns      rank (tied terms share one), term, confidence (the chance that the whole order, or
--              its reverse, is right). A non-answer comes last, with no rank. Fails if neither
--              its label nor the text places a term.
-- Example      from ordered(['pupa', 'egg', 'adult', 'larva']);
create or replace macro ordered(query_terms, within := null) as table (
    with _query as materialized (
        select _osql.checked('{build_id}', query_terms)::varchar[] as _given
    ),

    _unranked as materialized (
        select
            _place,
            _given[_place] as _text
        from _osql.non_answers((select _asked._given from _query as _asked))
        cross join _query
    ),

    _all as (select list(_text) as _left_out from _unranked),

    _answers as materialized (
        select
            [_text for _text in _given if not coalesce(list_contains(_left_out, _text), false)]
                as _ranked_terms
        from _query
        cross join _all
    ),

    _request as materialized (
        select
            _keys,
            case
                when len(_texts) <= 7 then _texts
                else error('ordersql: `ordered` takes up to 7 terms. Use `ordersql order`.')
            end as _texts,
            1e-9 as _rounding
        from _osql.numbered_terms((select _ranked_terms from _answers))
    ),

    _signal_cells as materialized (select * from _osql.all_cells('_request', within)),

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

    _chances as materialized (select * from _osql.line_chances('_lines')),

    _best_lines as materialized (
        select
            case when _margin > -_rounding then _order else list_reverse(_order) end as _faced,
            case when _margin > -_rounding then _support else _back_support end as _support,
            abs(_margin) as _margin,
            len(_order) = 2 and abs(_margin) < _rounding as _is_toss_up,
            _chance
        from _chances
        cross join _request
        qualify _chance >= max(_chance) over () * (1 - _rounding)
    ),

    _alternatives as (
        select _terms from _signal_cells
        where _signal in ('exclusive', 'either order')
        except
        select _terms from _signal_cells
        where _signal = 'labels'
    ),

    _unbound as (select coalesce(bit_or(_osql.pair_bits(_terms, 1)), 0) as _free from _alternatives
    ),

    _best_line as materialized (
        select
            _faced as _line,
            _support,
            _margin,
            _is_toss_up,
            _free,
            _osql.pair_bits(_faced, 7) & ~_free as _bound
        from _best_lines
        cross join _unbound
        order by _faced
        limit 1
    ),

    _chosen as materialized (select * from _best_line cross join _osql.side_by_side('_best_line')),

    -- Each best line, as the places that its terms have in the chosen one. Lines that differ only
    -- among alternatives are one answer.
    _rivals as (
        select
            list_select(
                list_grade_up(_chosen._faced),
                case
                    when
                        _osql.pair_bits(_best_lines._faced, 7)
                        & _chosen._bound in (0, _chosen._bound)
                        then _chosen._faced
                    else _best_lines._faced
                end
            ) as _places
        from _best_lines
        cross join _chosen
    ),

    _aligned as (
        select
            list_sum([_place * (2 * _at - len(_places) - 1) for _place, _at in _places]) as _trend,
            case when _trend < 0 then list_reverse(_places) else _places end as _turned
        from _rivals
    ),

    _meetings as (
        select list_select(list_grade_up(_faced), _terms) as _places
        from _signal_cells
        cross join _chosen
        where _signal in ('document', 'labels')
    ),

    _bridged as (
        select unnest(range(list_min(_places) + 1, list_max(_places) + 1)) as _later from _meetings
    ),

    -- A term ties with the one before it if some best line has another set of terms before it, or
    -- if no term before it meets any from it on.
    _placed as materialized (
        select
            _place,
            _faced[_place] as _term,
            _place > 1 and _depths[_place - 1] = _depths[_place] as _is_branch,
            _place > 1 and bool_or(
                _is_toss_up
                or list_max(_turned[:_place - 1]) >= _place
                or _place not in (select _later from _bridged)
                or _depths[_place - 1] = _depths[_place]
            ) as _tied
        from _aligned
        cross join _chosen
        inner join range(1, 8) as _numbers (_place) on _place <= len(_faced)
        group by _place, _term, _is_branch
    ),

    _same_answer as (
        select _osql.stable_sum(_chance) as _chance
        from _chances
        cross join _chosen
        where _osql.pair_bits(_order, 7) & _bound in (0, _bound)
    ),

    _answer as (
        select
            _faced as _order,
            len(_faced) as _n_terms,
            (select count_if(_tied and not _is_branch) from _placed) as _n_ties,
            'labels' in (select _signal from _signal_cells) as _has_labels,
            false as _anchored,
            _same_answer._chance,
            _margin,
            _support
        from _chosen
        cross join _same_answer
    ),

    _ranked as (
        select
            *,
            max(case when not _tied then _place end) over (order by _place) as _rank
        from _placed
    ),

    _meeting as (
        select unnest(_terms) as _met from _signal_cells
        where _signal in ('document', 'labels')
    ),

    _rows as (
        select
            _place,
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
        union all by name
        select
            7 + _place as _place,
            _text as term
        from _unranked
    )

    select * exclude (_place) from _rows
    order by _place
);
