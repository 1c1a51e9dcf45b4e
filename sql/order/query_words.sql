-- The tokens of each term in a list, with their ids; `_word_id` is null for an unknown token.
--
-- `_term` counts from 1 and `_offset` from 0. A null term has no rows.
create or replace macro _osql.query_words(query_terms) as table (
    with _query as (select query_terms::varchar[] as _terms),

    _listed as (
        select
            generate_subscripts(_terms, 1)::integer as _term,
            unnest(_terms) as _text
        from _query
    ),

    _split as (
        select
            _term,
            _osql.tokens(_text) as _tokens
        from _listed
    ),

    _each as (
        select
            _term,
            len(_tokens)::integer as _length,
            generate_subscripts(_tokens, 1)::integer - 1 as _offset,
            unnest(case
                when len(_tokens) = 0 then error('ordersql: a term is empty.') else _tokens
            end) as _token
        from _split
    )

    select
        _each._term,
        _each._length,
        _each._offset,
        _word.word_id as _word_id,
        _word.lemma_id as _lemma_id,
        _word.count as _count
    from _each
    left join _osql.words as _word on _each._token = _word.word
);
