-- The words of the corpus that stand for each word of a query, which `_term` numbers from 1.
--
-- A word's inflections have a `_share` of 1. With `kindred`, words that differ from it only in
-- their last few letters (measure, measurement) have half. Function words count only if the query
-- has no others. `_variant` is the same for the forms of one word.
create or replace macro _osql.search_words(query_text, kindred) as table (
    with _query as (select _osql.tokens(query_text::varchar) as _tokens),

    _each as (
        select
            generate_subscripts(_tokens, 1) as _place,
            unnest(_tokens) as _token
        from _query
    ),

    _kept as (
        select
            *,
            _token in (select _common.word from _osql.function_words as _common) as _is_function
        from _each
        where regexp_matches(_token, '[\pL\pN]')
        qualify not _is_function or bool_and(_is_function) over ()
    ),

    _typed as materialized (
        select
            _token,
            count(*) as _repeats,
            row_number() over (order by min(_place)) as _term
        from _kept
        group by _token
    ),

    -- A word that the corpus lacks may be the dictionary form of one, or its plural.
    _guesses as (
        select
            *,
            unnest([_token, regexp_replace(_token, 's$', '')]) as _guess,
            unnest([1, 2]) as _doubt
        from _typed
    ),

    _lemmas as materialized (
        select
            _term,
            _token,
            _repeats,
            min_by(_lemma_id, _doubt) as _lemma_id,
            min_by(_lemma, _doubt) as _lemma
        from (
            select
                _guesses.*,
                _word.lemma_id as _lemma_id,
                coalesce(_word.lemma, _word.word) as _lemma
            from _osql.words as _word
            inner join _guesses on _word.word = _guesses._guess
            union all
            select
                _guesses.* replace (_guesses._doubt + 0.5 as _doubt),
                _word.lemma_id as _lemma_id,
                _word.lemma as _lemma
            from _osql.words as _word
            inner join _guesses on _word.lemma = _guesses._guess
        ) as _found
        group by _term, _token, _repeats
    ),

    _stems as (
        select
            _typed.*,
            _lemmas._lemma_id,
            coalesce(_lemmas._lemma, _typed._token) as _lemma
        from _typed
        left join _lemmas using (_term)
        where kindred
    )

    select
        _lemmas._term,
        _lemmas._token,
        _lemmas._repeats,
        _word.word as _word,
        _word.word_id as _word_id,
        _word.lemma_id as _variant,
        1::double as _share
    from _osql.words as _word
    inner join _lemmas on _word.lemma_id = _lemmas._lemma_id

    union all

    select
        _stems._term,
        _stems._token,
        _stems._repeats,
        _word.word as _word,
        _word.word_id as _word_id,
        _word.lemma_id as _variant,
        0.5 as _share
    from _osql.words as _word
    inner join _stems on left(_word.word, 5) = left(_stems._lemma, 5)
    where
        _word.lemma_id is distinct from _stems._lemma_id
        and regexp_full_match(_stems._lemma, '\pL{5,}')
        and starts_with(
            _stems._lemma,
            left(
                coalesce(_word.lemma, _word.word),
                greatest(
                    length(_stems._lemma) - 3, length(coalesce(_word.lemma, _word.word)) - 4, 5
                )
            )
        )
        and length(coalesce(_word.lemma, _word.word)) >= length(_stems._lemma) - 3
);
