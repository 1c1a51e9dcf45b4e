-- The tokens in each stretch of a table of `_doc`, `_from` and `_to`, which is not included.
--
-- Adds `_position`, `_word_id` and `_capital`. The cost follows the stretches, not the corpus.
create or replace macro _osql.tokens_in(stretch_table) as table (
    with _pieces as (
        select
            _stretch.*,
            _document.first_line as _first_line,
            unnest(range(
                greatest(_stretch._from, 0) >> 5,
                (least(_stretch._to, _document.n_tokens) + 31) >> 5
            ))::integer as _line
        from _osql.documents as _document
        inner join query_table(stretch_table) as _stretch on _document.doc_id = _stretch._doc
    ),

    _places as (
        select
            _pieces.* exclude (_first_line, _line),
            _stored.codes as _codes,
            unnest(range(greatest(_from, _line * 32), least(_to, _line * 32 + 32)))::integer
                as _position
        from _osql.lines as _stored
        inner join _pieces on _stored.line_id = _pieces._first_line + _pieces._line
    ),

    _read as (
        select
            * exclude (_codes),
            _codes[(_position & 31) + 1] as _code
        from _places
    )

    select
        * exclude (_code),
        _code >> 1 as _word_id,
        _code & 1 = 1 as _capital
    from _read
    where _code >= 0
);
