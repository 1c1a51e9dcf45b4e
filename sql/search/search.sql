-- The documents that best match a query, by BM25.
--
-- query   words, matched in any inflection; a document must hold each "phrase in double quotes"
-- top     how many rows to return; null for all
-- expand  false for the query's own words alone
-- within  the name of a table of the documents to read; null reads all
-- Returns id, document, score
-- Example from search('fruit for the children', top := 3);
create or replace macro search(query, top := 10, expand := true, within := null) as table (
    with _scores as (
        select
            _doc,
            _score
        from _osql.expanded_search(_osql.checked('{build_id}', query), within)
        where expand
        union all
        select
            _doc,
            _score
        from _osql.plain_search(_osql.checked('{build_id}', query), within)
        where not expand
    )

    select
        _document.id,
        _document.doc_id as document,
        _scores._score as score
    from _osql.documents as _document
    inner join _scores on _document.doc_id = _scores._doc
    order by _scores._score desc, _document.doc_id asc
    limit top
);
