-- `table_expansions` for a list of term ids.
create or replace macro _osql.expansions(seed_ids, measure, top, broader := false) as table (
    with _listed_seeds as (
        select unnest(seed_ids) as seed_id
    )

    select * from _osql.table_expansions('_listed_seeds', measure, top, broader)
);
