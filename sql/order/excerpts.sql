-- The text of each stretch in a table of distinct `_doc`, `_from` and `_to`, as it was written.
--
-- Adds `_text`, the `_heading` that it stands under, and its document's `_id` and `_source`.
create or replace macro _osql.excerpts(stretch_table) as table (
    with _wanted as materialized (
        select distinct
            _doc,
            _from,
            _to,
            (_from + _to) // 2 as _middle
        from query_table(stretch_table)
    ),

    _headings as (
        select _block.* from _osql.blocks as _block
        where _block.kind = 'heading' and _block.doc_id in (select _w._doc from _wanted as _w)
    ),

    _above as (
        select
            _wanted.*,
            _headings.*,
            -- A heading stands under a higher one, not under its sibling.
            coalesce(min(_headings.depth) filter (where _headings.stop > _wanted._middle) over (
                partition by _wanted._doc, _wanted._from, _wanted._to
            ), 7) as _own_depth
        from _wanted
        inner join _headings
            on _wanted._doc = _headings.doc_id and _wanted._middle >= _headings.start
    ),

    -- A row for the heading of each stretch; its text is taken with the rest, in one scan.
    _titled as materialized (
        select
            _doc,
            _from,
            _to,
            passage_id as _passage,
            text_start as _text_start,
            text_stop as _text_stop
        from _above
        where depth < _own_depth
        qualify row_number() over (partition by _doc, _from, _to order by start desc) = 1
    ),

    _passages as materialized (
        select
            _passage.passage_id as _passage,
            _passage.doc_id as _doc,
            _passage.first_position as _first,
            _passage.first_position + _passage.n_tokens as _last,
            _passage.text as _whole
        from _osql.passages as _passage
        where _passage.doc_id in (select _w._doc from _wanted as _w)
    ),

    _split as (
        select
            _doc,
            _first,
            regexp_extract_all(_whole, '[^\t\n\v\f\r ]+') as _chunks
        from _passages
        semi join _wanted
            on
                _passages._doc = _wanted._doc
                and _passages._first < _wanted._to
                and _passages._last >= _wanted._from
    ),

    _chunks as materialized (
        select
            _doc,
            _first,
            generate_subscripts(_chunks, 1) as _index,
            unnest(_chunks) as _text
        from _split
    ),

    -- No token reaches across white space, so the chunks' token counts add up to positions.
    _sizes as (
        select
            _text,
            len(_osql.split_words(_text)) as _size
        from _chunks
        group by _text
    ),

    _placed as (
        select
            *,
            _first + sum(_size) over (partition by _doc, _first order by _index) as _stop
        from _chunks
        inner join _sizes using (_text)
    ),

    _texts as (
        select
            _wanted.* exclude (_middle),
            string_agg(_placed._text, ' ' order by _placed._first, _placed._index) as _text
        from _wanted
        inner join _placed on _wanted._doc = _placed._doc
        where _placed._stop > _wanted._from and _placed._stop - _placed._size < _wanted._to
        group by all
    )

    select
        _texts.*,
        _passages._whole[_titled._text_start + 1:_titled._text_stop] as _heading,
        _document.id as _id,
        _source.name as _source
    from _texts
    left join _titled using (_doc, _from, _to)
    left join _passages on _titled._passage = _passages._passage
    inner join _osql.documents as _document on _texts._doc = _document.doc_id
    inner join _osql.sources as _source on _document.source_id = _source.source_id
);
