-- n(t), n(f) and N, taken after the thresholds.
create temp table kept_feature_ids as select feature_id from kept_features;

create temp view kept_counts as
select all_counts.*
from all_counts
inner join kept_terms on all_counts.term_id = kept_terms.term_id
inner join kept_feature_ids on all_counts.feature_id = kept_feature_ids.feature_id;

create temp table term_totals as
select
    term_id,
    sum(count)::double as total,
    count(*) as n_rows
from kept_counts
group by term_id;

create temp table feature_totals as
select
    feature_id,
    sum(count)::double as total
from kept_counts
group by feature_id;

set variable grand_total = (select sum(total order by term_id) from term_totals);
