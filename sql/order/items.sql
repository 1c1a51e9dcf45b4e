-- The items of each `structure` in a table's documents `_doc`.
--
-- A structure is a list, a set of sibling headings, or a table's column or row; so a cell is in
-- two. `_strand` tells those of one parent apart, and `_place` counts along the structure.
create or replace macro _osql.items(document_table) as table (
    with _strands as (
        select
            _block.doc_id as _doc,
            _block.parent as _parent,
            _block.kind as _block_kind,
            _block.start as _from,
            _block.stop as _to,
            _block.passage_id as _passage,
            _block.text_start as _text_start,
            _block.text_stop as _text_stop,
            unnest(
                [_block.cell]
                || case when _block.kind in ('cell', 'header') then [-1 - _block.place] else [] end
            ) as _strand,
            _block.cell as _column,
            _block.place as _row
        from _osql.blocks as _block
        where
            _block.kind != 'code'
            and _block.stop > _block.start
            and _block.doc_id in (select _given._doc from query_table(document_table) as _given)
    )

    select
        * exclude (_column, _row),
        case when _strand < 0 then _column else _row end as _place
    from _strands
);
