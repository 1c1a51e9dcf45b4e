-- The terms that expand a query, from the ten best documents in a table from `query_scores`.
--
-- A term weighs its mean weight in those documents, each of which counts by its score cubed
-- (Rocchio). It weighs more if it `_implies` a word of the query, by `hybrid`. Weights add to 1.
create or replace macro _osql.added_terms(score_table, word_table) as table (
    with _best as materialized (
        select
            *,
            (_score / max(_score) over ()) ** 3 as _say
        from query_table(score_table)
        order by _score desc, _doc asc
        limit 10
    ),

    _suggested as materialized (
        select
            _lemma,
            count(*) as _n_best,
            _osql.stable_sum(_say * _weight) as _mass
        from _osql.document_vectors('_best')
        inner join _best using (_doc)
        where _df > 1
        group by _lemma
        order by _mass desc, _lemma asc
        limit 60
    ),

    _spelled as materialized (
        select
            _word.lemma_id as _lemma,
            max_by(_word.word, (_word.count, _word.word)) as _word
        from _osql.words as _word
        where _word.lemma_id in (select _each._lemma from _suggested as _each)
        group by _word.lemma_id
    ),

    _sides as (
        select
            _word,
            _lemma,
            false as _is_typed
        from _spelled
        union
        select
            _token,
            null as _lemma,
            true as _is_typed
        from query_table(word_table)
    ),

    _known as materialized (
        select
            _sides.*,
            _form.term_id as _term_id
        from _osql.forms as _form
        inner join _sides on _form.key = _sides._word
        where _form.priority = 1
    ),

    _pairs as materialized (
        select distinct
            _narrow._term_id as narrow_id,
            _broad._term_id as broad_id
        from _known as _narrow
        inner join _known as _broad on _narrow._term_id != _broad._term_id
        where _broad._is_typed and not _narrow._is_typed
    ),

    _implying as (
        select
            _narrow._lemma,
            max(_pair.score) as _implication,
            max_by(_broad._word, (_pair.score, _broad._word)) as _implies
        from _osql.pair_scores('_pairs', 'hybrid') as _pair
        inner join _known as _narrow on _pair.narrow_id = _narrow._term_id
        inner join _known as _broad on _pair.broad_id = _broad._term_id
        where _pair.score >= 0.1 and _broad._is_typed and not _narrow._is_typed
        group by _narrow._lemma
    ),

    _raised as (
        select
            *,
            ceil(_mass * (1 + coalesce(_implication, 0)) * 65536) as _raised_mass  -- adds exactly
        from _suggested
        inner join _spelled using (_lemma)
        left join _implying using (_lemma)
    )

    select
        _lemma,
        _word,
        _n_best,
        _implies,
        _raised_mass / sum(_raised_mass) over () as _weight
    from _raised
);
