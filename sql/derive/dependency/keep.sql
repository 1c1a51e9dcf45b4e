-- Merges the dependency counts, and applies the thresholds.
create temp table occurrences as
select
    term,
    other as form,
    sum(count)::double as count
from shard_counts
where kind <> 'feature'
group by term, other;

create temp table term_counts as
select
    term,
    sum(count) as count
from occurrences
group by term;

create temp table kept_terms as
select
    (row_number() over (order by term) - 1)::integer as term_id,
    term,
    count
from term_counts
where count >= getvariable('min_term_count');

create temp table spellings as
select
    occurrences.form,
    kept_terms.term_id,
    occurrences.count
from occurrences
inner join kept_terms on occurrences.term = kept_terms.term;

create temp table named_counts as
select
    kept_terms.term_id,
    shard_counts.relation || shard_counts.other as feature,
    sum(shard_counts.count)::double as count
from shard_counts
inner join kept_terms on shard_counts.term = kept_terms.term
inner join term_counts as others on shard_counts.other = others.term
where shard_counts.kind = 'feature' and others.count >= getvariable('min_feature_count')
group by kept_terms.term_id, feature;

create temp table kept_features as
select
    (row_number() over (order by feature) - 1)::integer as feature_id,
    feature
from named_counts
group by feature;

create temp table all_counts as
select
    named_counts.term_id,
    kept_features.feature_id,
    named_counts.count
from named_counts
inner join kept_features on named_counts.feature = kept_features.feature;

drop table named_counts;
