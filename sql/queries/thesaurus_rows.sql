-- The best $top terms of each seed: in full for `whole_seeds`, and from `shortlists` for the rest.
with shortlist_scores as (
    select * from _osql.pair_scores('shortlists', $measure)
),

found as (
    select * from _osql.best_by_seed('shortlist_scores', $top, false)
    union all
    select * from _osql.table_expansions('whole_seeds', $measure, $top, false)
)

select
    seeds.term as seed,
    terms.term,
    found.score,
    row_number() over (partition by seeds.term order by found.score desc, terms.term asc)::integer
        as rank
from found
inner join _osql.terms as seeds on found.seed_id = seeds.term_id
inner join _osql.terms as terms on found.term_id = terms.term_id
order by seed, rank;
