-- The words that match each token of each term in a list.
--
-- `_term` counts from 1 and `_offset` from 0. An unknown token or a null term has no rows.
-- With `inflected`, other forms of a word match too, unless the terms use two of them (go, went).
create or replace macro _osql.query_words(query_terms, inflected) as table (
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
            case
                when _osql.are_plain_words(query_terms) then [lower(_text)] else _osql.tokens(_text)
            end as _tokens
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
    ),

    _typed as materialized (
        select
            _each._term,
            _each._length,
            _each._offset,
            _word.word_id as _word_id,
            _word.lemma_id as _lemma_id,
            _word.count as _count
        from _osql.words as _word
        inner join _each on _word.word = _each._token
    ),

    _one_form as (
        select _lemma_id from _typed
        where inflected
        group by _lemma_id
        having min(_word_id) = max(_word_id)
    )

    select
        * exclude (_lemma_id),
        true as _exact
    from _typed

    union all

    select
        _typed._term,
        _typed._length,
        _typed._offset,
        _word.word_id as _word_id,
        _word.count as _count,
        false as _exact
    from _osql.words as _word
    inner join _typed on _word.lemma_id = _typed._lemma_id and _word.word_id != _typed._word_id
    inner join _one_form on _typed._lemma_id = _one_form._lemma_id
);
