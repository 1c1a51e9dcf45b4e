-- The openings of the items of each structure in a table's documents, for `token_lists`.
--
-- Left out are structures too short or too long to be a sequence, and a table's rows of data.
create or replace macro _osql.item_stretches(document_table) as table (
    with _each as (
        select
            *,
            hash(_doc, _parent, _strand) as _listing,
            _strand < 0 as _is_row,
            max(_place) filter (where _strand = 0) over (partition by _doc, _parent) as _last_row
        from _osql.items(document_table)
        -- A column's own header is no item of it.
        where _strand = -1 or _strand >= 0 and (_block_kind != 'header' or _place > 0)
    )

    select
        _listing,
        case
            when _is_row and _last_row > 1 and min(_place) over _own = 0 then 'header row'
            when _is_row then 'row'
            when _block_kind not in ('cell', 'header') then _block_kind
            when _strand = 0 then 'first column'
            else 'column'
        end as _kind,
        _doc,
        _from,
        least(_to, _from + 20) as _to
    from _each
    window _own as (partition by _listing)
    qualify count(*) over _own between 3 and case when _block_kind = 'event' then 1000 else 60 end
);
