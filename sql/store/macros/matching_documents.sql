-- The `document` of each document that passes all the filters.
create or replace macro _osql.matching_documents(filter_texts) as table (
    with _filters as materialized (select * from _osql.filters(filter_texts)),

    _fields as (
        select
            _document.doc_id as _doc,
            _filters.*,
            case
                when _is_kept
                    then json_extract(
                        _document.metadata, '/' || replace(replace(_field, '~', '~0'), '/', '~1')
                    )
                when _field = 'id' then to_json(_document.id)
                else to_json(_source.name)
            end as _json
        from _osql.documents as _document
        inner join _osql.sources as _source on _document.source_id = _source.source_id
        cross join _filters
    ),

    _cells as (
        select
            * exclude (_json),
            unnest(case
                when json_array_length(_json) > 0 then json_extract_string(_json, '$[*]')
                when json_type(_json) = 'ARRAY' then [null]
                else [json_extract_string(_json, '$')]
            end) as _cell
        from _fields
    ),

    -- A missing value is an empty one: it differs from all others, and has no place among them.
    _compared as (
        select
            _doc,
            _filter,
            _operator,
            case
                when _cell is not null
                    then _osql.comparison(_cell, _value, _operator in ('=', '!='))
                when _value = '' then 0
            end as _sign
        from _cells
    ),

    _failed as (
        select _doc from _compared
        group by _doc, _filter, _operator
        having not coalesce(
            case _operator
                when '<' then min(_sign) < 0
                when '<=' then min(_sign) <= 0
                when '>' then max(_sign) > 0
                when '>=' then max(_sign) >= 0
                when '=' then bool_or(_sign = 0)
                else count(*) filter (where _sign = 0) = 0
            end,
            false
        )
    )

    select _document.doc_id as document
    from _osql.documents as _document
    anti join _failed on _document.doc_id = _failed._doc
);
