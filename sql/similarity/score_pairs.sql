-- Every measure for each row of a table that has the columns narrow and broad.
--
-- table_name  a table, view, CTE or file
-- Returns     narrow, broad and a column for each measure, in the table's order;
--             the measures are null where a term is unknown
-- Example     with my_pairs as (select 'juice' as narrow, 'food' as broad)
--             from score_pairs('my_pairs');
create or replace macro score_pairs(table_name) as table (
    select * from _osql.table_measures(_osql.checked('{build_id}', table_name))
);
