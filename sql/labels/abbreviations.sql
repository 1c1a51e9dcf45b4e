-- The `_word` that each label abbreviates (Thur), if all are short and the corpus shows the words
-- in each other's company far more than the labels themselves.
create or replace macro _osql.abbreviations(query_terms, within) as table (
    with _query as (select query_terms::varchar[] as _terms),

    _short as materialized (
        select
            generate_subscripts(_terms, 1) as _term,
            rtrim(lower(unnest(_terms)), '.') as _start
        from _query
        where (select _may_abbreviate from _osql.outline(query_terms))
    ),

    _completions as (
        select
            _short._term,
            _word.word as _word,
            _word.word_id as _word_id,
            _word.count as _count,
            _word.word = _short._start as _is_typed,
            row_number()
                over (partition by _term order by _word.count desc, _word.word asc)
                as _rank
        from _osql.words as _word
        inner join _short on left(_word.word, 2) = left(_short._start, 2)
        where starts_with(_word.word, _short._start)
    ),

    -- Labels that are mostly the commonest words that start so are words already.
    _candidates as materialized (
        select * from _completions
        where _rank <= 15 or _is_typed
        qualify 2 * count_if(_is_typed and _rank = 1) over () < (select count(*) from _short)
    ),

    _stretches as materialized (
        select distinct
            _term,
            _word,
            _count,
            _is_typed,
            _doc,
            _position // 16 as _stretch
        from _osql.postings('_candidates', within, false)
    ),

    _company as (
        select
            _a._term,
            _a._word,
            _b._term as _other,
            _a._is_typed and _b._is_typed as _as_typed,
            -- One meeting of two rare words is chance.
            (count(*) - 1) / sqrt(any_value(_a._count * _b._count)) as _bond
        from _stretches as _a
        inner join _stretches as _b on _a._doc = _b._doc and _a._stretch = _b._stretch
        where _a._term != _b._term and _a._word != _b._word
        group by _a._term, _a._word, _b._term, _b._word, _as_typed
    ),

    _best_bonds as (
        select
            _term,
            _word,
            sqrt(max(_bond)) as _bond,
            sqrt(coalesce(max(_bond) filter (where _as_typed), 0)) as _typed_bond
        from _company
        group by _term, _word, _other
    ),

    _words as (
        select
            _term,
            _word,
            _osql.stable_sum(_bond) as _bond,
            _osql.stable_sum(_typed_bond) as _typed_bond
        from _best_bonds
        group by _term, _word
    ),

    _chosen as (
        select
            _term,
            min_by(_word, (-_bond, _word)) as _word,
            max(_bond) as _bond,
            max(_typed_bond) as _typed_bond
        from _words
        group by _term
    )

    select
        _term,
        _word
    from _chosen
    qualify
        count(distinct _word) over () = (select count(*) from _short)
        and min(_bond) over () > 0.1 * ((select count(*) from _short) - 1)
        and sum(_bond) over () > 1.5 * sum(_typed_bond) over ()
);
