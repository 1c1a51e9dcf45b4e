-- The documents that pass all the filters, to name as `within` in df, precedence or runs.
--
-- filter_texts  a filter or a list of them: FIELD OP VALUE, with one of = != < <= > >=, on a kept
--               column, id or source. On a list, = means "holds" and != "does not hold".
-- Returns       document
-- Example       with chosen as (from matching(['id!=1']))
--               select df(['egg', 'larva'], within := 'chosen');
create or replace macro matching(filter_texts) as table (
    select * from _osql.matching_documents(_osql.checked('{build_id}', filter_texts))
);
