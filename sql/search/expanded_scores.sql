-- The scores of a table from `query_scores`, with those of its `added_terms` mixed in.
--
-- Then each of the 200 best moves towards the ten others that are most like it: like documents
-- answer the same queries (Diaz 2005). With quoted phrases, no further document comes in.
create or replace macro _osql.expanded_scores(
    score_table, word_table, phrase_table, added_table, within
) as table (
    with _added_words as materialized (
        select
            _added._lemma as _term,
            _added._lemma as _variant,
            _word.word_id as _word_id,
            1 as _share
        from _osql.words as _word
        inner join query_table(added_table) as _added on _word.lemma_id = _added._lemma
    ),

    _added_hits as (select * from _osql.postings('_added_words', within, false)),

    _by_added as (
        select
            _doc,
            _osql.stable_sum(_score * _weight) as _added_score,
            max_by(_first, (_score * _weight, -_first)) as _added_at
        from _osql.bm25('_added_hits', within)
        inner join query_table(added_table) on _term = _lemma
        group by _doc
    ),

    _typed as (
        select distinct
            _term,
            _repeats
        from query_table(word_table)
    ),

    _mixed as materialized (
        select
            _doc,
            0.3 * coalesce(_score, 0) / (select sum(_repeats) from _typed)
            + 0.7 * coalesce(_added_score, 0) as _score,
            coalesce(_at, _added_at) as _at
        from query_table(score_table)
        full join _by_added using (_doc)
        where _at is not null or (select max(_n_phrases) from query_table(phrase_table)) = 0
    ),

    _leading as materialized (
        select * from _mixed
        order by _score desc, _doc asc
        limit 200
    ),

    -- In whole numbers, so that their products add up exactly.
    _vectors as materialized (
        select
            _doc,
            _lemma,
            (_weight * 4096)::integer as _weight
        from _osql.document_vectors('_leading')
        where _df > 1
    ),

    _likenesses as (
        select
            _one._doc,
            _other._doc as _neighbour,
            (sum(_one._weight * _other._weight) / 4096 ** 2) ** 2 as _pull
        from _vectors as _one
        inner join _vectors as _other on _one._lemma = _other._lemma and _one._doc != _other._doc
        group by _one._doc, _other._doc
        qualify
            row_number() over (partition by _one._doc order by _pull desc, _other._doc asc) <= 10
    ),

    _pulled as (
        select
            _likenesses._doc,
            _osql.stable_sum(_pull * _leading._score) as _towards,
            _osql.stable_sum(_pull) as _all_pull
        from _likenesses
        inner join _leading on _likenesses._neighbour = _leading._doc
        group by _likenesses._doc
    )

    select
        _doc,
        _score + coalesce(0.7 * (_towards - _all_pull * _score) / (_all_pull + 0.2), 0) as _score,
        _at
    from _mixed
    left join _pulled using (_doc)
);
