-- The documents of an expanded query, as in `query_scores`; and rows with no `_doc` for its terms.
--
-- Those have the `_word`, its `_weight`, and why it was added: `_kin_of`, `_n_best` or `_implies`.
create or replace macro _osql.expanded_search(query_text, within) as table (
    with _own_words as materialized (select * from _osql.search_words(query_text, true)),

    _own_phrases as materialized (select * from _osql.phrase_hits(query_text, within)),

    _own_scores as materialized (
        select * from _osql.query_scores('_own_words', '_own_phrases', 0.15, within)
    ),

    _further as materialized (select * from _osql.added_terms('_own_scores', '_own_words'))

    select * from
        _osql.expanded_scores('_own_scores', '_own_words', '_own_phrases', '_further', within)

    union all by name

    select * exclude (_lemma) from _further
    where
        _lemma not in (
            select _own._variant from _own_words as _own
            where _own._share = 1
        )

    union all by name

    select
        min(_word) as _word,
        min(_token) as _kin_of
    from _own_words
    where _share < 1
    group by _variant
);
