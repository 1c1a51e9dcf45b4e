-- For every ordered pair of the terms, the documents in which one comes before the other.
--
-- query_terms  words or phrases, matched as typed apart from case
-- max_gap      the most tokens allowed between the two; null allows any number
-- within       the name of a table or CTE whose column `document` lists the documents to read
-- Returns      earlier, later, df, probability; zeros included. A document can count both ways.
-- Example      from precedence(['egg', 'larva', 'pupa']);
create or replace macro precedence(query_terms, max_gap := null, within := null) as table (
    with _query as (select _osql.checked('{build_id}', query_terms)::varchar[] as _terms),

    _listed as materialized (
        select
            generate_subscripts(_terms, 1) as _term,
            unnest(_terms) as _text
        from _query
    ),

    _found as materialized (
        select * from _osql.spans(query_terms, within, false, max_gap is null)
    ),

    _counts as (
        select * from _osql.pair_counts('_found')
        where max_gap is null
        union all
        select * from _osql.close_pair_counts('_found', max_gap)
        where max_gap is not null
    )

    select
        _a._text as earlier,
        _b._text as later,
        coalesce(_counts._df, 0) as df,
        coalesce(_counts._df, 0) / nullif(_osql.n_documents(within), 0) as probability
    from _listed as _a
    inner join _listed as _b on _a._term != _b._term
    left join _counts on _a._term = _counts._earlier and _b._term = _counts._later
    where _a._text is not null and _b._text is not null
    order by _a._term, _b._term
);
