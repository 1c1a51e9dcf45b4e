-- How often each term is mentioned: in all, as typed, and with a capital.
create or replace macro _osql.mention_counts(mention_table) as table (
    select
        _term,
        count(*) as _mentions,
        count(*) filter (where _exact) as _as_typed,
        count(*) filter (where _capital) as _capitalised
    from query_table(mention_table)
    group by _term
);
