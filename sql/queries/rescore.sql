-- Every measure for the candidates of the seeds in `seed_batch`, given their `seed_measures`.
create or replace temp table rescored as
with by_lin as (
    select
        narrow_id,
        broad_id,
        lin as score
    from seed_measures
),

proposed as (
    select
        term_id as narrow_id,
        seed_id as broad_id,
        true as is_near
    from _osql.best_by_seed('by_lin', _osql.n_nearest(), false)
    union all
    select
        *,
        false as is_near
    from _osql.hybrid_candidates('seed_batch', false)
),

candidates as materialized (
    select
        narrow_id,
        broad_id,
        bool_or(is_near) as is_near
    from proposed
    group by narrow_id, broad_id
),

measured as (
    select * from _osql.pair_measures('candidates')
)

select
    scored.*,
    candidates.is_near
from _osql.with_hybrid('measured') as scored
inner join candidates
    on scored.narrow_id = candidates.narrow_id and scored.broad_id = candidates.broad_id;
