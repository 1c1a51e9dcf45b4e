-- All that the search of the method `runs` needs, given the cells of the labels in `_label_cells`.
-- $1 is the spellings of the terms, $2 their keys, $3 `within`.
with cells as materialized (
    select * from _osql.order_cells($1, $2, $3)
    union all
    select * from _label_cells
),

weights as (select * from _osql.order_weights())

select * from _osql.cell_arrays('cells', 'weights');
