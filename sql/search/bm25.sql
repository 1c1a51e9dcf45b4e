-- Each term's BM25 `_score` in each document, as Lucene has it, with k1 = 1.2 and b = 0.75.
--
-- `hit_table` has a row for each occurrence: `_term`, `_variant`, `_doc`, `_position` and the
-- `_share` that it adds to tf. A term's variants add their tf, and it has the df of the commonest.
create or replace macro _osql.bm25(hit_table, within) as table (
    with _by_variant as (
        select
            _term,
            _doc,
            sum(_share) as _tf,
            min(_position) as _first,
            count(*) over (partition by _term, _variant) as _df
        from query_table(hit_table)
        group by _term, _variant, _doc
    ),

    _counted as (
        select
            _term,
            _doc,
            sum(_tf) as _tf,
            min(_first) as _first,
            max(max(_df)) over (partition by _term) as _df
        from _by_variant
        group by _term, _doc
    ),

    _corpus as (
        select
            _osql.n_documents(within) as _n,
            avg(_document.n_words) as _mean_length
        from _osql.documents as _document
    )

    select
        _term,
        _doc,
        _first,
        _osql.bm25_weight(_tf, _df, _n, _document.n_words / _mean_length) as _score
    from _osql.documents as _document
    inner join _counted on _document.doc_id = _counted._doc
    cross join _corpus
);
