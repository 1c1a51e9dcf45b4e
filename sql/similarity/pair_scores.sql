-- Rows narrow_id, broad_id, score: one measure for a table of distinct narrow_id, broad_id.
create or replace macro _osql.pair_scores(pair_table, measure_name) as table (
    with _measured as not materialized (
        select * from _osql.pair_measures(pair_table)
    )

    select * from _osql.chosen('_measured', measure_name)
    where measure_name <> 'hybrid'
    union all
    select
        narrow_id,
        broad_id,
        hybrid as score
    from _osql.with_hybrid('_measured')
    where measure_name = 'hybrid'
);
