-- BM25 of a query's own words: `_doc`, `_score` and `_at`, as in `query_scores`.
create or replace macro _osql.plain_search(query_text, within) as table (
    with _plain_words as materialized (select * from _osql.search_words(query_text, false)),

    _plain_phrases as materialized (select * from _osql.phrase_hits(query_text, within))

    select * from _osql.query_scores('_plain_words', '_plain_phrases', 0, within)
);
