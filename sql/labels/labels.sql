-- What each label of a list says by itself: its amount or moment, and its place on a scale.
--
-- `_keys` has a sort key for each way to read it. `_phrase` is how a text would spell it.
create or replace macro _osql.labels(query_terms) as table (
    with _query as (select query_terms::varchar[] as _terms),

    _listed as (
        select
            generate_subscripts(_terms, 1)::integer as _term,
            unnest(_terms) as _label
        from _query
    ),

    -- A stored macro loses `materialized`; `distinct` keeps DuckDB from copying the expressions.
    _texts as materialized (
        select distinct
            *,
            _osql.label_text(_label) as _plain,
            case
                when regexp_full_match(_plain, '[1-9]/[1-9]\d?')
                    then (try_cast(_plain[1] as double) / try_cast(_plain[3:] as double))::varchar
                when regexp_full_match(_plain, '[2-6]x[sl]')
                    then repeat('x', try_cast(_plain[1] as integer)) || _plain[3]
                -- The comma of an interval parts two numbers: (100,200].
                else regexp_replace(
                    regexp_replace(_plain, '^[(\[]\s*([^,]+?)\s*,\s*([^,]+)[)\]]$', '\1 to \2'),
                    '^-inf\b', '-999999999999'
                )
            end as _text
        from _listed
    ),

    _parted as materialized (select * from _osql.label_tokens('_texts')),

    _timed as (
        select
            _term,
            list(_key order by _reading) as _keys
        from _osql.moments('_texts')
        group by _term
    ),

    _joined as (
        select
            _texts._term,
            _texts._label,
            _osql.spaced(_texts._label) as _phrase,
            case
                when _timed._keys is not null then _timed._keys
                when _amount._key is not null then [_amount._key]
            end as _keys,
            case when _timed._keys is null then _amount._dimension else 'moment' end as _dimension,
            case when _timed._keys is null then _amount._lead else '' end as _lead,
            _timed._keys is null and _amount._is_name as _is_name,
            _texts._text = 'never' as _is_never,
            regexp_matches(_texts._text, '\b(ago|within|last|past)\b')
            and _amount._dimension = 'time' as _is_remote,
            _level.* exclude (_term)
        from _texts
        left join _timed on _texts._term = _timed._term
        left join _osql.amounts('_parted') as _amount on _texts._term = _amount._term
        left join _osql.levels('_parted') as _level on _texts._term = _level._term
    ),

    _compared as (
        select
            *,
            count(_direction) filter (where _keys is not null) over () > 1 as _is_signed,
            _is_never and coalesce(bool_or(_is_remote) over (), false) as _is_endless
        from _joined
    )

    select
        * exclude (_is_never, _is_remote, _is_signed, _is_endless, _direction, _is_name) replace (
            case
                when _is_name then null
                when _is_endless then [['infinity'::double]]  -- never is longer ago than any time
                when not _is_signed then _keys
                when
                    _keys is not null
                    then [[_part * coalesce(_direction, 1) for _part in _keys[1]]]
                when _position = 0 then [[0]]
            end as _keys,
            case when _is_signed or _is_endless then '' else _lead end as _lead
        )
    from _compared
);
