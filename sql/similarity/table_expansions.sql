-- Rows seed_id, term_id, score: the `top` expansions of each seed_id in a table, in no order.
--
-- A balanced measure ranks the seed's `n_nearest` terms by LIN; `hybrid` ranks those and its own
-- candidates; any other measure ranks every term.
-- With `broader`, the seed is the narrow side of each pair.
create or replace macro _osql.table_expansions(seed_table, measure, top, broader) as table (
    with _seeds as materialized (
        select distinct seed_id from query_table(seed_table)
    ),

    _seed_features as (
        select * from _osql.seed_overlap('_seeds', broader and not _osql.is_balanced(measure))
    ),

    _seed_measures as (
        select * from _osql.inclusion('_seed_features')
    ),

    _first_scores as (
        select *
        from
            _osql.chosen(
                '_seed_measures', case when _osql.is_balanced(measure) then 'lin' else measure end
            )
    ),

    _first_best as materialized (
        select *
        from _osql.best_by_seed(
            '_first_scores',
            case when _osql.is_balanced(measure) then _osql.n_nearest() else top end,
            broader and not _osql.is_balanced(measure)
        )
    ),

    _candidates as materialized (
        select
            case when broader then seed_id else term_id end as narrow_id,
            case when broader then term_id else seed_id end as broad_id
        from _first_best
        where _osql.is_balanced(measure)
        union
        select * from _osql.hybrid_candidates('_seeds', broader)
        where measure = 'hybrid'
    ),

    _candidate_scores as (
        select * from _osql.pair_scores('_candidates', measure)
    )

    select * from _first_best
    where not _osql.is_balanced(measure)
    union all
    select * from _osql.best_by_seed('_candidate_scores', top, broader)
    where _osql.is_balanced(measure)
);
