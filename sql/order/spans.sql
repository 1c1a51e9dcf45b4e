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
        select
            _term,
            _length,
            _offset,
            _word_id,
            _exact
        from _words
        where _length > 1
        window _phrase as (partition by _term)
        qualify
            _offset = min_by(_offset, (_count, _offset)) filter (where _exact) over _phrase
            and count(*) filter (where _exact) over _phrase = _length
    ),

    _candidates as (
        select
            _term,
            _doc,
            _length,
            _position as _anchor,
            _exact as _anchor_exact,
            _capital as _anchor_capital,
            _position - _offset as _start,
            _position - _offset + (_offset = 0)::integer as _from,
            _position - _offset + _length - (_offset = _length - 1)::integer as _to
        from _osql.postings('_anchors', within, false)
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
        _token._term,
        _token._doc,
        _token._start,
        _token._start + _token._length as _stop,
        bool_and(_words._exact and _token._anchor_exact) as _exact,
        bool_or(_token._capital or _token._anchor_capital) as _capital
    from _osql.tokens_in('_candidates') as _token
    inner join _words
        on
            _token._term = _words._term
            and _token._position - _token._start = _words._offset
            and _token._word_id = _words._word_id
    where _token._position != _token._anchor
    group by _token._term, _token._doc, _token._start, _token._length
    having count(*) = _token._length - 1
);
