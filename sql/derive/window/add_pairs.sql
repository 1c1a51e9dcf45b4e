-- Adds the new counts to those of the old file that still hold.
insert into _osql.pairs
with kept as (
    select
        first_lemma.new_id as first_id,
        second_lemma.new_id as second_id,
        pairs.distance,
        pairs.count
    from old_pairs as pairs
    inner join intact_lemmas as first_lemma on pairs.first_id = first_lemma.old_id
    inner join intact_lemmas as second_lemma on pairs.second_id = second_lemma.old_id
),

added as (
    select
        first_id,
        second_id,
        distance,
        sum(count)::bigint as count
    from shard_counts
    group by first_id, second_id, distance
)

select
    first_id,
    second_id,
    distance,
    coalesce(kept.count, 0) + coalesce(added.count, 0) as count
from kept
full join added using (first_id, second_id, distance);
