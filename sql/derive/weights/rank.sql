-- The counts of terms $first_id to $last_id whose weight is positive, best feature first.
--
-- Within a term, the weight grows with share = n(t,f) / n(f). One division gives equal shares
-- the same double, so true ties stay ties, and fall by the feature's text.
create or replace temp table ranked as
select
    kept_counts.term_id,
    kept_counts.count / feature_totals.total as share,
    kept_counts.feature_id,
    kept_counts.count
from kept_counts
inner join term_totals on kept_counts.term_id = term_totals.term_id
inner join feature_totals on kept_counts.feature_id = feature_totals.feature_id
where
    kept_counts.term_id between $first_id and $last_id
    and kept_counts.count * getvariable('grand_total') > term_totals.total * feature_totals.total
order by kept_counts.term_id asc, share desc, kept_counts.feature_id asc;
