-- The terms that imply a seed, best first.
--
-- seed     a term, or a list of terms, whose scores add up; an unknown one finds nothing
-- measure  lin, weedsprec, balprec, ap, balap, apinc, balapinc, cosine, clarkede, invcl or hybrid
-- top      how many rows to return; null for all
-- broader  true for the terms that the seed implies
-- Returns  term, score, without the seeds
-- Example  from expand('food', top := 5);
create or replace macro expand(seed, measure := 'hybrid', top := 20, broader := false) as table (
    with _typed_seeds as (
        select unnest([_osql.checked('{build_id}', seed)], recursive := true) as _seed_text
    ),

    _known_seeds as materialized (
        select _osql.term_id(_seed_text) as seed_id from _typed_seeds
    ),

    _totals as (
        select
            _found.term_id,
            list_sum(list(_found.score order by _found.score)) as score
        from _osql.table_expansions('_known_seeds', measure, null, broader) as _found
        left join _known_seeds on _found.term_id = _known_seeds.seed_id
        where _known_seeds.seed_id is null
        group by _found.term_id
    )

    select
        _term.term,
        _totals.score
    from _totals
    inner join _osql.terms as _term on _totals.term_id = _term.term_id
    order by _totals.score desc, _term.term asc
    limit top
);
