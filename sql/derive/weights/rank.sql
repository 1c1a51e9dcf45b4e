-- The positive weights of terms $first_id to $last_id, best feature first.
--
-- w = ln(n(t,f) · N / (n(t) · n(f))). Within a term it grows with share = n(t,f) / n(f). One
-- division gives equal shares the same double, so true ties stay ties, and fall by feature text.
with ranked as (
    select
        counts.term_id,
        counts.count / feature_totals.total as share,
        counts.feature_id,
        counts.count,
        term_totals.total
    from all_counts as counts
    inner join term_totals on counts.term_id = term_totals.term_id
    inner join feature_totals on counts.feature_id = feature_totals.feature_id
    where
        counts.term_id between $first_id and $last_id
        and counts.count * getvariable('grand_total') > term_totals.total * feature_totals.total
)

select
    term_id,
    feature_id,
    count,
    ln(share * (getvariable('grand_total') / total)) as weight
from ranked
order by term_id asc, share desc, feature_id asc;
