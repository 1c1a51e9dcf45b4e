-- For terms that no list holds: the `token_lists` of a passage's words that keep their company.
--
-- A companion stands near the terms in most passages that have them together, and is seldom
-- elsewhere. The passage that has most companions gives their order.
create or replace macro _osql.companions(query_terms, within) as table (
    with _mentions as materialized (select * from _osql.mentions(query_terms, within)),

    _passages as materialized (
        select
            _doc,
            min(_starts[1]) - 40 as _from,
            min(_starts[1]) + 80 as _to
        from _osql.all_runs('_mentions')
        where _kind = 'passage' and len(_terms) = len(query_terms)
        group by _doc
        order by hash(_doc)
        limit 200
    ),

    _near as materialized (
        select
            _token._doc,
            _word.lemma_id as _lemma,
            min(_token._position) as _position,
            max(_word.n_documents) as _n_documents
        from _osql.words as _word
        inner join _osql.tokens_in('_passages') as _token on _word.word_id = _token._word_id
        where
            regexp_matches(_word.word, '^\pL')
            and _word.word not in (select _common.word from _osql.function_words as _common)
        group by _token._doc, _word.lemma_id
    ),

    _faithful as (
        select * from _near
        window _same as (partition by _lemma)
        qualify
            count(*) over _same >= greatest(3, 0.7 * (select count(*) from _passages))
            and count(*) over _same >= 0.4 * max(_n_documents) over _same
    ),

    _fullest as (
        select
            0::ubigint as _listing,
            'run' as _kind,
            _doc,
            _position as _from,
            _position + 1 as _to,
            count(*) over (partition by _doc) as _n_words
        from _faithful
    ),

    _stretches as materialized (
        select * from _fullest
        qualify _doc = min_by(_doc, (-_n_words, _doc)) over ()
    )

    select * from _osql.token_lists('_stretches')
);
