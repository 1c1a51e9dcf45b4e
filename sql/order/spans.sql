-- Every occurrence of each term in a list: as typed apart from case, or in any inflection.
--
-- `_term` counts from 1. An occurrence takes the positions from `_start` to `_stop` - 1.
create or replace macro _osql.spans(query_terms, within := null, inflected := false) as table (
    with _words as materialized (select * from _osql.query_words(query_terms, inflected)),

    -- A phrase is looked for only where its rarest word is.
    _rarest as (
        select
            _term,
            _offset,
            _word_id
        from _words
        where _length > 1
        qualify _offset = min_by(_offset, (_count, _offset)) filter (where _exact) over (
            partition by _term
        )
    ),

    _wanted as materialized (
        select
            _words._term,
            _words._length,
            _words._word_id,
            _words._exact,
            _hit.doc_id as _doc,
            _hit.position - _rarest._offset as _start,
            _hit.position - _rarest._offset + _words._offset as _position
        from _osql.positions as _hit
        inner join _rarest on _hit.word_id = _rarest._word_id
        inner join _words on _rarest._term = _words._term
    ),

    _phrase_words as (
        select distinct _word_id from _words
        where _length > 1
    ),

    -- Apart from the join below, which has too many rows to tell the scan what to skip.
    _phrase_hits as materialized (
        select _hit.* from _osql.positions as _hit
        inner join _phrase_words on _hit.word_id = _phrase_words._word_id
    )

    select
        _words._term,
        _hit.doc_id as _doc,
        _hit.position as _start,
        _hit.position + 1 as _stop,
        _words._exact,
        _hit.capital as _capital
    from _osql.positions as _hit
    inner join _words on _hit.word_id = _words._word_id
    where _words._length = 1

    union all

    select
        _wanted._term,
        _wanted._doc,
        _wanted._start,
        _wanted._start + _wanted._length as _stop,
        bool_and(_wanted._exact) as _exact,
        bool_or(_hit.capital) as _capital
    from _phrase_hits as _hit
    inner join _wanted
        on
            _hit.word_id = _wanted._word_id
            and _hit.doc_id = _wanted._doc
            and _hit.position = _wanted._position
    group by _wanted._term, _wanted._doc, _wanted._start, _wanted._length
    having count(*) = _wanted._length
);
