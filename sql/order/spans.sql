-- Every occurrence of each term in a list: as typed apart from case, or in any inflection.
--
-- `_term` counts from 1. An occurrence takes the positions from `_start` to `_stop` - 1.
-- With `only_edges`, those between a word's first and last in a document may be left out.
create or replace macro _osql.spans(
    query_terms, within := null, inflected := false, only_edges := false
) as table (
    with _words as materialized (select * from _osql.query_words(query_terms, inflected)),

    _single_words as (
        select
            _term,
            _word_id,
            _exact
        from _words
        where _length = 1
    ),

    -- A phrase is looked for only where its rarest word is, and only if all its words are known.
    _anchors as (
        select * from _words
        where _length > 1 and not _osql.are_plain_words(query_terms)
        window _phrase as (partition by _term)
        qualify
            _offset = min_by(_offset, (_count, _offset)) filter (where _exact) over _phrase
            and count(*) filter (where _exact) over _phrase = _length
    ),

    -- A row for each other word that may stand in the phrase, and how far from the rarest.
    _checks as materialized (
        select
            row_number() over () as _check,
            _anchors._word_id,
            _words._term,
            _words._length,
            _words._offset,
            _words._word_id as _expected,
            _words._offset - _anchors._offset as _step,
            _words._exact and _anchors._exact as _exact
        from _anchors
        inner join _words on _anchors._term = _words._term and _anchors._offset != _words._offset
    ),

    _places as (
        select
            _check,
            _doc,
            _position + _step as _position,
            _capital as _rarest_capital
        from _osql.postings('_checks', within, false)
    )

    select
        _term,
        _doc,
        _position as _start,
        _position + 1 as _stop,
        _exact,
        _capital
    from _osql.postings('_single_words', within, only_edges)

    union all

    select
        _checks._term,
        _token._doc,
        _token._position - _checks._offset as _start,
        _token._position - _checks._offset + _checks._length as _stop,
        bool_and(_checks._exact) as _exact,
        bool_or(_token._capital or _token._rarest_capital) as _capital
    from _osql.tokens_at('_places') as _token
    inner join _checks on _token._check = _checks._check and _token._word_id = _checks._expected
    group by all
    having count(*) = any_value(_checks._length) - 1
);
