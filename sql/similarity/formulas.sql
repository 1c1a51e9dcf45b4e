-- Every inclusion measure, from the numerators that `addends` names.
--
-- Given one feature's addends in place of their sums, the measures that take no root give that
-- feature's share of the score.
--
-- ordersql/expansion/formulas.py also runs these lines on arrays, so keep each formula on one line.
create or replace macro _osql.formulas(numerator_table) as table (
    with _ratios as (
        select
            _sum.*,
            _sum.both_weights / (_narrow.weight_sum + _broad.weight_sum) as lin,
            _sum.narrow_weight / _narrow.weight_sum as weedsprec,
            _sum._precision / _broad.n_features as ap,
            _sum.relevant_precision / _narrow.n_features as apinc,
            least(1, _sum.weight_product / (_narrow.weight_norm * _broad.weight_norm)) as cosine,
            _sum.lesser_weight / _narrow.weight_sum as clarkede,
            _sum.lesser_weight / _broad.weight_sum as reverse_clarkede
        from query_table(numerator_table) as _sum
        inner join _osql.terms as _narrow on _sum.narrow_id = _narrow.term_id
        inner join _osql.terms as _broad on _sum.broad_id = _broad.term_id
    )

    select
        columns(lambda _column: _column not in _osql.inclusion_measures()),  -- noqa: AL03
        lin,
        weedsprec,
        sqrt(lin * weedsprec) as balprec,
        ap,
        sqrt(lin * ap) as balap,
        apinc,
        sqrt(lin * apinc) as balapinc,
        cosine,
        clarkede,
        sqrt(clarkede * greatest(0, 1 - reverse_clarkede)) as invcl
    from _ratios
);
