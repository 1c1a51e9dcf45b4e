-- As in other languages, but for I, which `lower` would turn into i.
create or replace macro _osql.are_plain_words(query_terms) as coalesce(
    list_aggregate(
        [regexp_full_match(_plain, '[a-zA-HJ-Z0-9]+') for _plain in query_terms::varchar[]],
        'bool_and'
    ),
    false
);
