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
    )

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
        _level.* exclude (_term)
    from _texts
    left join _timed on _texts._term = _timed._term
    left join _osql.amounts('_parted') as _amount on _texts._term = _amount._term
    left join _osql.levels('_parted') as _level on _texts._term = _level._term
);
