-- Adds up the pairs of a first load, which has no old ones to join.
insert into _osql.pairs
select
    first_id,
    second_id,
    distance,
    sum(count) as count
from shard_counts
group by first_id, second_id, distance;
