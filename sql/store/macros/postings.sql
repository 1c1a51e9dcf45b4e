-- The places of each `_word_id` in a table: its rows, with `_doc`, `_position` and `_capital`.
--
-- No other macro reads `_osql.positions`.
-- within      the name of a table whose `document` column limits the documents; null for all
-- only_edges  true for just the first and last place in each document, and perhaps a few more
create or replace macro _osql.postings(word_table, within, only_edges) as table (
    select
        _word.*,
        _hit.doc_id as _doc,
        _hit.position as _position,
        _hit.flags & 1 = 1 as _capital
    from _osql.positions as _hit
    inner join query_table(word_table) as _word on _hit.word_id = _word._word_id
    left join _osql.chosen_documents(within) as _chosen on _hit.doc_id = _chosen._doc
    where (_hit.flags >= 2 or not only_edges) and (within is null or _chosen._doc is not null)
);
