-- All that the search of the method `runs` needs. $1 is the terms, $2 their keys, $3 `within`.
with cells as materialized (select * from _osql.order_cells($1, $2, $3)),

weights as (select * from _osql.order_weights())

select * from _osql.cell_arrays('cells', 'weights');
