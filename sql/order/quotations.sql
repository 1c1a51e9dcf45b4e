-- For each pair of neighbours in a list of terms: the two best runs that hold both, as text.
--
-- Runs that agree with the list come first, then lists and tables, tight ones, and long ones.
-- `_link` counts from 1.
create or replace macro _osql.quotations(query_terms, within) as table (
    with _mentions as materialized (select * from _osql.mentions(query_terms, within)),

    _holding as (
        select
            _kind,
            _doc,
            _terms,
            _starts,
            _weight,
            unnest(_terms) as _link,
            unnest(_starts) as _one
        from _osql.all_runs('_mentions')
        where
            _kind in ('chain', 'list', 'series', 'sentence', 'document')
            or _kind = 'structure' and _weight >= 0.2
    ),

    _pairs as (
        select
            *,
            _starts[list_position(_terms, _link + 1)] as _other
        from _holding
        where list_contains(_terms, _link + 1)
    ),

    _ranked as (
        select
            _link,
            _doc,
            _starts,
            _kind = 'structure' as _is_structure,
            least(_one, _other) as _low,
            greatest(_one, _other) as _high,
            row_number() over (
                partition by _link order by
                    list_position(_terms, _link + 1) < list_position(_terms, _link) asc,
                    _is_structure desc, _high - _low > 25 asc, _kind = 'document' asc,
                    _kind not in ('list', 'chain') asc,
                    len(_terms) desc,
                    _weight desc,
                    _high - _low asc,
                    _doc asc,
                    _low asc,
                    _starts asc
            ) as _rank
        from _pairs
    ),

    _best as (
        select * from _ranked
        qualify _rank = min(_rank) over (partition by _link, _doc)
    ),

    _chosen as materialized (
        select * from _best
        qualify row_number() over (partition by _link order by _rank) <= 2
    ),

    -- Of a list or table, the items that hold the terms; of prose, the words around the two.
    _spots as (
        select
            _link,
            _rank,
            _doc,
            _is_structure,
            unnest(case
                when _is_structure then [[_start - 8, _start + 12] for _start in _starts]
                when _high - _low > 25 then [[_low - 12, _low + 13], [_high - 12, _high + 13]]
                else [[_low - 12, _high + 13]]
            end) as _range
        from _chosen
    ),

    _pieces as materialized (
        select
            _spots._link,
            _spots._rank,
            _spots._doc,
            _spots._is_structure,
            greatest(min(_spots._range[1]), _item.start) as _from,
            least(max(_spots._range[2]), _item.stop) as _to
        from _spots
        left join _osql.blocks as _item
            on
                _spots._doc = _item.doc_id and _spots._is_structure
                and _spots._range[1] + 8 between _item.start and _item.stop - 1
        group by
            _spots._link, _spots._rank, _spots._doc, _spots._is_structure, _item.start, _item.stop,
            case when _item.start is null then _spots._range end
    )

    select
        _link,
        _id,
        _source,
        case
            when _is_structure then string_agg(_text, ' | ' order by _from)
            else string_agg(_text, ' … ' order by _from)
        end as _quoted,
        first(_heading order by _from) as _title
    from _pieces
    inner join _osql.excerpts('_pieces') using (_doc, _from, _to)
    group by _link, _rank, _id, _source, _is_structure
    order by _link, _rank
);
