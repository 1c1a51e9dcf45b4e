-- Each text of a list, read as FIELD OP VALUE. An error if one is no filter on this corpus.
create or replace macro _osql.filters(filter_texts) as table (
    with _listed as (select unnest([filter_texts], recursive := true)::varchar as _text),

    _split as (
        select
            _text,
            regexp_extract(
                _text,
                '(?s)^\s*([^<>=!]*[^<>=!\s])\s*(==|!=|<>|<=|>=|=|<|>)\s*(.*?)\s*$',
                ['field', 'operator', 'value']
            ) as _part,
            _meta.fields as _kept,
            _meta.fields || ['id', 'source'] as _known
        from _listed
        cross join _osql.meta as _meta
    ),

    _named as (
        select
            *,
            _known[coalesce(
                list_position(_known, _part.field),
                list_position([lower(_name) for _name in _known], lower(_part.field))
            )] as _field,
            replace(replace(_part.operator, '==', '='), '<>', '!=') as _operator,
            regexp_replace(_part.value, '(?s)^(?:"(.*)"|''(.*)'')$', '\1\2') as _value
        from _split
    )

    select
        _text as _filter,
        _field,
        list_contains(_kept, _field) as _is_kept,
        _operator,
        _value
    from _named
    where case
        when coalesce(_operator, '') = '' or regexp_matches(_part.value, '^(=|[<>]\s*-?\d)')
            then error(
                'ordersql: ''' || coalesce(_text, 'null') || ''' is not a filter. Write FIELD OP '
                || 'VALUE with one of = != < <= > >=, in quotes for the shell: ''year>=2020''.'
            )
        when _field is null
            then error(
                'ordersql: There is no field ''' || _part.field || '''. Choose from '
                || array_to_string(_known, ', ') || ', or load the column with --keep.'
            )
        when regexp_matches(_part.value, '(?i)^[^"''].*\s(and|or|&&?)\s+\w+\s*[<>=!]')
            then error(
                'ordersql: ''' || _text || ''' is several filters. Give each by itself, and '
                || 'documents must pass all.'
            )
        when
            _operator not in ('=', '!=')
            and regexp_matches(_value, '^\d[\d,]*([./-]\d+[./-]|,\d{3}|\s|-\d+$)')
            and try_cast(_value as timestamp) is null
            and not regexp_full_match(_value, '\d{4}-(0[1-9]|1[0-2])')
            then error(
                'ordersql: In ''' || _text || ''', write a date like 2020-12-31, or a number '
                || 'like 1234.5.'
            )
        else true
    end
);
