-- Rows seed_id, term_id, score: each seed's best pairs in a table of narrow_id, broad_id, score.
--
-- Leaves out the seed itself and scores of 0. Ties fall by the term's text. If `most` is null, all
-- pairs are kept.
create or replace macro _osql.best_by_seed(score_table, most, seed_is_narrow) as table (
    -- The limit keeps the filters below out of the joins that make the scores, which they slow.
    with _sided as (
        select
            case when seed_is_narrow then narrow_id else broad_id end as seed_id,
            case when seed_is_narrow then broad_id else narrow_id end as term_id,
            score
        from query_table(score_table)
        limit 1e18  -- noqa: AM09
    )

    select _sided.*
    from _sided
    inner join _osql.terms as _term on _sided.term_id = _term.term_id
    where _sided.seed_id <> _sided.term_id and _sided.score > 0
    qualify
        most is null
        or row_number() over (
            partition by _sided.seed_id order by _sided.score desc, _term.term asc
        ) <= most
);
