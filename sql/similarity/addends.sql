-- What each shared feature adds to the numerator of each measure.
--
-- P(r) is the share of the narrow term's first r features that are included, and
-- rel'(f) = 1 - rank(f, FV_v) / (|FV_v| + 1): Kotlerman et al. 2009, section 3.1.
create or replace macro _osql.addends(overlap_table) as table (
    select
        *,
        narrow_weight + broad_weight as both_weights,
        narrow_weight * broad_weight as weight_product,
        least(narrow_weight, broad_weight) as lesser_weight,
        _precision * (1 - broad_rank / (broad_size + 1)) as relevant_precision
    from (
        select
            *,
            row_number() over (partition by narrow_id, broad_id order by narrow_rank)
            / narrow_rank as _precision
        from query_table(overlap_table)
    ) as _ranked
);
