-- How often each term is mentioned: in all, and as typed. A term with no mention has a row too.
--
-- `_capitals` is the share of mentions with a capital, averaged over the terms. If it is high
-- enough the terms may be names, which have dates and not degrees.
create or replace macro _osql.mention_counts(mention_table, term_keys) as table (
    with _query as (select term_keys::varchar[] as _keys),

    _listed as (
        select
            generate_subscripts(_keys, 1)::integer as _term,
            unnest(_keys) as _key,
            len(_keys) as _n_terms
        from _query
    ),

    _tallied as (
        select
            _term,
            count(*) as _mentions,
            count(*) filter (where _exact) as _as_typed,
            count(*) filter (where _capital) / count(*) as _capitalised
        from query_table(mention_table)
        group by _term
    ),

    _averaged as (
        select
            _listed.*,
            coalesce(_tallied._mentions, 0) as _mentions,
            coalesce(_tallied._as_typed, 0) as _as_typed,
            list_sum(list_sort(list(_tallied._capitalised) over ())) / _listed._n_terms as _capitals
        from _listed
        left join _tallied on _listed._term = _tallied._term
    )

    select
        *,
        _capitals >= 0.25 as _may_be_names
    from _averaged
);
