-- The mentions that stand in a structure of `items` with a mention of another term.
--
-- `_offset` counts the item's tokens before the mention. `_trust` is near 0 for an alphabetical
-- structure or a menu, and is 0 for each copy of an earlier structure.
create or replace macro _osql.listed_mentions(mention_table) as table (
    with _shared as (
        select _doc from query_table(mention_table)
        group by _doc
        having min(_term) < max(_term)
    ),

    _all_items as materialized (
        select
            *,
            hash(_doc, _parent, _strand) as _structure,
            _strand < 0 as _is_row
        from _osql.items('_shared')
        where _block_kind != 'event'
    ),

    _both_ways as (
        select
            *,
            unnest([false, true]) as _is_row
        from query_table(mention_table)
    ),

    _inside as materialized (
        select
            _item._structure,
            _item._is_row,
            _item._block_kind,
            _item._place,
            _item._to - _item._from as _size,
            _mention._start - _item._from as _offset,
            _mention.* exclude (_is_row)
        from _both_ways as _mention
        asof join _all_items as _item
            on
                _mention._doc = _item._doc
                and _mention._is_row = _item._is_row
                and _mention._start >= _item._from
        where _mention._start < _item._to
        window _together as (partition by _item._structure)
        qualify
            min(_mention._term) over _together < max(_mention._term) over _together
            and min(_item._place) over _together < max(_item._place) over _together
    ),

    _openings as (
        select
            _structure,
            _doc,
            _from,
            least(_to, _from + 6) as _to
        from _all_items
        where _structure in (select _held._structure from _inside as _held)
    ),

    -- Numbers are left out: items that count upward are no index.
    _keys as (
        select
            _token._structure,
            _token._doc,
            _token._from,
            string_agg(_word.word, ' ' order by _token._position)
            filter (where regexp_matches(_word.word, '^\pL')) as _key,
            bit_xor(hash(_token._word_id, _token._position - _token._from)) as _print,
            lag(_key) over (partition by _token._structure order by _token._from) as _key_before
        from _osql.words as _word
        inner join _osql.tokens_in('_openings') as _token on _word.word_id = _token._word_id
        group by _token._structure, _token._doc, _token._from
    ),

    _structures as (
        select
            _structure,
            min(_doc) as _doc,
            min(_from) as _opens_at,
            count(*) as _n_items,
            hash(list(_print order by _from)) as _print,
            _osql.chance_sorted(
                count(*) filter (where _key_before < _key),
                count(*) filter (where _key_before > _key)
            ) as _sorted
        from _keys
        group by _structure
    ),

    _trusted as (
        select
            _structure,
            _opens_at,
            _n_items,
            (row_number() over (partition by _print order by _doc, _opens_at) = 1)::integer
            * (1 - _sorted) * _osql.originality(count(distinct _doc) over (partition by _print))
                as _trust
        from _structures
    )

    select * from _inside
    inner join _trusted using (_structure)
);
