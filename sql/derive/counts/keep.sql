-- Ready-made counts: the thresholds apply to the summed counts of each term and each feature.
create temp table kept_terms as
select
    (row_number() over (order by term) - 1)::integer as term_id,
    term,
    sum(count) as count
from _osql.counts
group by term
having sum(count) >= getvariable('min_term_count');

create temp table kept_features as
select
    (row_number() over (order by feature) - 1)::integer as feature_id,
    feature
from _osql.counts
group by feature
having sum(count) >= getvariable('min_feature_count');

create temp table spellings (form varchar, term_id integer, count double);

create temp table all_counts as
select
    kept_terms.term_id,
    kept_features.feature_id,
    sum(given.count) as count
from _osql.counts as given
inner join kept_terms on given.term = kept_terms.term
inner join kept_features on given.feature = kept_features.feature
where given.count > 0
group by kept_terms.term_id, kept_features.feature_id;
