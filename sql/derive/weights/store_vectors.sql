-- w = ln(n(t,f) · N / (n(t) · n(f))). `ranked` is sorted, so a rank is a distance in row ids.
insert into _osql.vectors
with first_rows as (
    select
        term_id,
        min(rowid) as first_row
    from ranked
    group by term_id
),

term_scales as (
    select
        first_rows.term_id,
        first_rows.first_row,
        getvariable('grand_total') / term_totals.total as scale
    from first_rows
    inner join term_totals on first_rows.term_id = term_totals.term_id
)

select
    ranked.term_id,
    ranked.feature_id,
    ranked.count,
    ln(ranked.share * term_scales.scale) as weight,
    ranked.rowid - term_scales.first_row + 1 as rank
from ranked
inner join term_scales on ranked.term_id = term_scales.term_id;
