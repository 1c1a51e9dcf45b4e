-- The terms that each term is most often listed with, by log count times positive PMI.
with counted as materialized (
    select
        first_term.place as source,
        second_term.place as target,
        count(*) as count
    from (
        select
            unnest([first_id, second_id]) as first_id,
            unnest([second_id, first_id]) as second_id
        from shard_neighbours
    ) as both_ways
    inner join profiled as first_term on both_ways.first_id = first_term.term_id
    inner join profiled as second_term on both_ways.second_id = second_term.term_id
    group by first_term.place, second_term.place
),

totals as materialized (
    select
        source as place,
        sum(count)::double as count,
        sum(sum(count)) over ()::double as grand_total
    from counted
    group by source
),

weighed as materialized (
    select
        counted.source,
        counted.target,
        ln(1 + counted.count)
        * ln(counted.count * own.grand_total / (own.count * other.count)) as weight
    from counted
    inner join totals as own on counted.source = own.place
    inner join totals as other on counted.target = other.place
    where counted.count * own.grand_total > own.count * other.count
),

best as (
    select * from weighed
    qualify
        row_number() over (partition by source order by weight desc, target asc) <= most_siblings()
)

select
    source,
    target,
    weight
from best;
