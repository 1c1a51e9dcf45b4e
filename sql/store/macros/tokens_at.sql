-- The token at each place in a table of `_doc` and `_position`, as `_word_id` and `_capital`.
--
-- For single places this is quicker than `tokens_in`. One outside its document is left out.
create or replace macro _osql.tokens_at(place_table) as table (
    with _lined as (
        select
            _place.*,
            _document.first_line + (_place._position >> 5) as _line
        from _osql.documents as _document
        inner join query_table(place_table) as _place on _document.doc_id = _place._doc
        where _place._position between 0 and _document.n_tokens - 1
    ),

    _read as (
        select
            _lined.* exclude (_line),
            _stored.codes[(_lined._position & 31) + 1] as _code
        from _osql.lines as _stored
        inner join _lined on _stored.line_id = _lined._line
    )

    select
        * exclude (_code),
        _code >> 1 as _word_id,
        _code & 1 = 1 as _capital
    from _read
    where _code >= 0
);
