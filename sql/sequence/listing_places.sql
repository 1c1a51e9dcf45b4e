-- Where each of the `rated_listings` stands among the blocks.
--
-- `_inside` is the kind of block that holds a list in prose. One that runs on into another block is
-- no list, and is left out. A column `_is_ranked` if another of its table has numbers in order.
create or replace macro _osql.listing_places(rated_table) as table (
    with _each as materialized (select * from query_table(rated_table)),

    _held as (
        select
            _each.*,
            _kind in ('prose', 'chain') as _is_inline,
            case when _each._start < _block.stop then _block.kind end as _inside,
            case when _each._start < _block.stop then _block.stop end as _block_stop,
            _block.parent as _parent
        from _each
        asof left join _osql.blocks as _block
            on _each._doc = _block.doc_id and _each._start >= _block.start
    ),

    _numbered as (
        select
            *,
            [
                try_cast(replace(regexp_extract(_key, '^\D{0,4}(\d[\d,.]*)', 1), ',', '') as double)
                for _key in _keys
            ] as _numbers,
            list_count(_numbers) = _n_items
            and _numbers in (list_sort(_numbers), list_reverse_sort(_numbers))
            and list_unique(_numbers) = _n_items as _is_monotone
        from _held
        where not _is_inline or coalesce(_stop <= _block_stop, true)
    )

    select
        * exclude (_numbers, _block_stop, _parent, _is_monotone),
        _kind like '%column' and count_if(_is_monotone and _kind like '%column')
            over (partition by _doc, _parent)
        > _is_monotone::integer as _is_ranked
    from _numbered
);
