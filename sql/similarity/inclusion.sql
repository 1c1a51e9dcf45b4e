-- A row of inclusion measures for each pair in a table of shared features.
create or replace macro _osql.inclusion(overlap_table) as table (
    with _numerators as (
        select
            narrow_id,
            broad_id,
            _osql.stable_sum(both_weights) as both_weights,
            _osql.stable_sum(narrow_weight) as narrow_weight,
            _osql.stable_sum(weight_product) as weight_product,
            _osql.stable_sum(lesser_weight) as lesser_weight,
            _osql.stable_sum(_precision) as _precision,
            _osql.stable_sum(relevant_precision) as relevant_precision
        from _osql.addends(overlap_table)
        group by narrow_id, broad_id
    )

    select * from _osql.formulas('_numerators')
);
