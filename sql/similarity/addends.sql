-- What each shared feature adds to the numerator of each measure.
--
-- The precision P(r) is the share of the narrow term's first r features that are included, and the
-- relevance is rel'(f): Kotlerman et al. 2009, section 3.1.
--
-- ordersql/expansion/formulas.py also runs these lines on arrays, so keep each formula on one line.
create or replace macro _osql.addends(overlap_table) as table (
    with _counted as (
        select
            *,
            row_number() over (partition by narrow_id, broad_id order by narrow_rank) as _n_included
        from query_table(overlap_table)
    ),

    _ranked as (
        select
            *,
            _n_included / narrow_rank as _precision,
            1 - broad_rank / (broad_size + 1) as _relevance
        from _counted
    )

    select
        *,
        narrow_weight + broad_weight as both_weights,
        narrow_weight * broad_weight as weight_product,
        least(narrow_weight, broad_weight) as lesser_weight,
        _precision * _relevance as relevant_precision
    from _ranked
);
