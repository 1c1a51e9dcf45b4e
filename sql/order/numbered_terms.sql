-- One row: the terms and their keys in alphabetical order, and the place at which each was given.
--
-- Python numbers terms this way too, so that no answer depends on how they were typed.
create or replace macro _osql.numbered_terms(query_terms) as table (
    with _query as (select query_terms::varchar[] as _given),

    _keyed as (
        select
            _given,
            [_osql.lookup_key(_text) for _text in _given] as _keys
        from _query
    ),

    _graded as (
        select
            *,
            case
                when coalesce(len(_keys), 0) < 2
                    then error('ordersql: ordering needs two terms or more.')
                when list_count(_keys) < len(_keys) then error('ordersql: a term is null or empty.')
                when list_unique(_keys) < len(_keys)
                    then error('ordersql: a term is given twice. Give each term once.')
                else list_grade_up(_keys)
            end as _places
        from _keyed
    )

    select
        list_select(_given, _places) as _texts,
        list_select(_keys, _places) as _keys,
        _places
    from _graded
);
