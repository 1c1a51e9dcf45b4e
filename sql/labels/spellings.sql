-- What to look for in the text, for each label in a table from `labels`.
--
-- A label that the text hardly has gives way to its words apart (very_good), then to those that no
-- other label shares, and then to its head. No two labels get one spelling.
create or replace macro _osql.spellings(label_table, within) as table (
    with _offered as (
        select
            _term,
            _label,
            unnest([1, 2, 3, 4]) as _rank,
            unnest([
                _label,
                _phrase,
                case when _keys is null then _unshared end,
                case when _keys is null then _head end
            ]) as _text,
            abs(coalesce(_position, 1) - 1) as _strength
        from query_table(label_table)
    ),

    _distinct as (
        select * from _offered
        where _rank = 1 or regexp_matches(_text, '\pL{3}')
        qualify
            _rank = 1
            or row_number() over (partition by lower(_text) order by _rank, _strength, _term) = 1
    ),

    _choices as (
        select * from _distinct
        qualify count(*) over (partition by _term) > 1
    ),

    _options as materialized (
        select
            *,
            row_number() over (order by _term, _rank) as _option
        from _choices
    ),

    _attested as (
        select
            _term as _option,
            count(distinct _doc) as _n_documents
        from _osql.spans((select list(_text order by _option) from _options), within, true, true)
        group by _term
    ),

    _best as (
        select
            _term,
            min_by(_text, _rank) as _text
        from _options
        inner join _attested using (_option)
        group by _term
    )

    select
        _each._term,
        coalesce(_best._text, _each._label) as _spelling
    from query_table(label_table) as _each
    left join _best on _each._term = _best._term
);
