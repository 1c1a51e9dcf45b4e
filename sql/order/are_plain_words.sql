-- Whether each term is one token as it stands, so that neither the tokeniser nor the search for
-- phrases is needed. For constants it folds while DuckDB plans, which halves the planning.
create or replace macro _osql.are_plain_words(query_terms) as coalesce(
    list_aggregate(
        [regexp_full_match(_plain, '[a-zA-Z0-9]+') for _plain in query_terms::varchar[]], 'bool_and'
    ),
    false
);
