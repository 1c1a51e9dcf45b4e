-- The unit BM25 vector of each document in a table of `_doc` and `_at`: `_lemma` and `_weight`.
--
-- Only 400 tokens around `_at` are read, so a long document costs no more than a short one.
create or replace macro _osql.document_vectors(document_table) as table (
    with _stretches as (
        select
            _doc,
            greatest(_at - 200, 0) as _from,
            _from + 400 as _to
        from query_table(document_table)
    ),

    _tokens as materialized (
        select
            _token._doc,
            _word.lemma_id as _lemma,
            count(*) as _tf,
            sum(count(*)) over (partition by _token._doc) as _length
        from _osql.words as _word
        inner join _osql.tokens_in('_stretches') as _token on _word.word_id = _token._word_id
        where
            regexp_matches(_word.word, '^\pL')
            and _word.word not in (select _common.word from _osql.function_words as _common)
        group by _token._doc, _word.lemma_id
    ),

    -- The forms' documents are added up, which counts a document with two of them twice.
    _spread as (
        select
            _word.lemma_id as _lemma,
            least(sum(_word.n_documents), _osql.n_documents(null)) as _df
        from _osql.words as _word
        where _word.lemma_id in (select _each._lemma from _tokens as _each)
        group by _word.lemma_id
    ),

    _weighed as (
        select
            _doc,
            _lemma,
            _df,
            _osql.bm25_weight(_tf, _df, _osql.n_documents(null), _length / avg(_length) over ())
                as _raw
        from _tokens
        inner join _spread using (_lemma)
    )

    select
        _doc,
        _lemma,
        _df,
        _raw / sqrt(sum(ceil(_raw ** 2 * 1024)) over (partition by _doc) / 1024) as _weight
    from _weighed
);
