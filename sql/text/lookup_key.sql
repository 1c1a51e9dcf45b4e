-- A term's tokens joined by spaces: the `key` that `_osql.forms` is searched by.
create or replace macro _osql.lookup_key(raw_text) as list_aggregate(
    _osql.tokens(raw_text), 'string_agg', ' '
);
