-- The rows of `mentions`, less those of a page that mirrors an earlier one.
--
-- A mirror has the same terms at the same distances. Short plain texts and the cases of an event
-- log are no pages: they repeat because the thing itself does.
create or replace macro _osql.unmirrored(mention_table) as table (
    with _offsets as (
        select
            _doc,
            _term,
            _start - min(_start) over (partition by _doc) as _offset
        from query_table(mention_table)
    ),

    _prints as materialized (
        select
            _doc,
            bit_xor(hash(_term, _offset)) as _print,
            max(_offset) as _reach
        from _offsets
        group by _doc
        having min(_term) < max(_term)
    ),

    _marked as (
        select
            _block.doc_id as _doc,
            bool_and(_block.kind != 'event') as _is_page
        from _osql.blocks as _block
        where _block.doc_id in (select _each._doc from _prints as _each)
        group by _block.doc_id
    ),

    _mirrors as (
        select _prints._doc
        from _osql.documents as _document
        inner join _prints on _document.doc_id = _prints._doc
        left join _marked on _prints._doc = _marked._doc
        where coalesce(_marked._is_page, _document.n_tokens >= 200)
        -- Terms that stand close together do so in unrelated pages too, so the length must match.
        qualify
            row_number() over (
                partition by
                    _prints._print, case when _prints._reach < 100 then _document.n_tokens end
                order by _prints._doc
            ) > 1
    )

    select * from query_table(mention_table)
    where _doc not in (select _mirror._doc from _mirrors as _mirror)
);
