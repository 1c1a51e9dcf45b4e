-- The headings, list items, table cells and code of the documents.
--
-- `parent` numbers a document's lists, tables and sets of sibling headings. `place` is the item or
-- row within that, and `cell` the column. `start` and `stop` are positions.
create or replace view blocks as
select
    _block.doc_id as document,
    _block.kind,
    _passage.text[_block.text_start + 1:_block.text_stop] as text,
    _block.parent,
    _block.place,
    _block.cell,
    _block.depth,
    _block.start,
    _block.stop
from _osql.blocks as _block
inner join _osql.passages as _passage on _block.passage_id = _passage.passage_id;
