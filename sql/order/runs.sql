-- The evidence behind the default order method: runs of text in which the terms follow each other.
--
-- query_terms  words or phrases, matched in any inflection
-- within       the name of a table or CTE whose column `document` lists the documents to read
-- Returns      kind (what joins the terms, from `list` to `document`), terms (in order of first
--              appearance), count (once a document), weight (less for doubtful mentions)
-- Example      from runs(['egg', 'larva', 'pupa']) where kind = 'sentence';
create or replace macro runs(query_terms, within := null) as table (
    with _query as (select _osql.checked('{build_id}', query_terms)::varchar[] as _texts),

    _mentions as materialized (select * from _osql.mentions(query_terms, within))

    select
        _run._kind as kind,
        list_select(_query._texts, _run._terms) as terms,
        _run._count as count,
        _run._weight as weight
    from _osql.run_counts('_mentions') as _run
    cross join _query
    order by len(_run._terms) desc, _run._weight desc, kind asc, terms asc
);
