-- The part of the vectors that the SVD reads: well attested weights of widespread features.
create temp table contexts as
select
    profiled.place,
    vectors.feature_id,
    (vectors.weight * ln(1 + vectors.count))::float as weight
from _osql.vectors as vectors
inner join profiled on vectors.term_id = profiled.term_id
where profiled.count < common_term_count() or vectors.count >= fewest_contexts(profiled.count);

create temp table context_columns as
select
    feature_id,
    (row_number() over (order by count(*) desc, feature_id asc) - 1)::integer as place
from contexts
group by feature_id
order by place
limit most_contexts();
