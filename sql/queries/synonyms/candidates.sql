-- The terms that might get a rule for each of `seeds`, with their scores in both directions.
with found as materialized (
    select
        seed_id,
        term_id
    from _osql.table_expansions('seeds', $measure, $most, false)
    union
    -- A true synonym is no kind of the seed, so the measure may rank it low.
    select
        seed_id,
        term_id
    from _osql.table_expansions('seeds', 'lin', 10, false)
),

seed_forms as (
    select
        seeds.seed_id,
        list(' ' || forms.form || ' ') as padded
    from seeds
    inner join _osql.forms as forms on seeds.seed_id = forms.term_id
    group by seeds.seed_id
),

kept as materialized (
    select found.*
    from found
    inner join _osql.terms as terms on found.term_id = terms.term_id
    inner join seed_forms on found.seed_id = seed_forms.seed_id
    anti join _osql.function_words as function_words on terms.term = function_words.word
    where
        -- A number is no kind of anything, with or without an ending: 45,000, 1980s, 3rd.
        not regexp_full_match(terms.term, '[^\pL]*(\d(s|st|nd|rd|th))?')
        -- A lone letter is a symbol or an initial, with another meaning in each document.
        and not regexp_full_match(terms.term, '[\p{Latin}\p{Greek}\p{Cyrillic}]')
        and terms.term not in (
            select listed.word from _osql.all_label_words as listed
            where listed.role in ('number', 'multiplier')
        )
        -- A search for food finds "fast food" already, and "fatty" is only half of "fatty acid".
        and not list_bool_or([
            contains(' ' || terms.term || ' ', form) or contains(form, ' ' || terms.term || ' ')
            for form in seed_forms.padded
        ])
),

both_ways as materialized (
    select
        term_id as narrow_id,
        seed_id as broad_id
    from kept
    union
    select
        seed_id as narrow_id,
        term_id as broad_id
    from kept
),

measured as materialized (
    select * from _osql.pair_measures('both_ways')
),

scored as materialized (
    select * from _osql.chosen('measured', $measure)
    where $measure <> 'hybrid'
    union all
    select
        narrow_id,
        broad_id,
        hybrid as score
    from _osql.with_hybrid('measured')
    where $measure = 'hybrid'
),

matched as (
    select
        matches.narrow_id,
        matches.broad_id,
        sum(matches.count)::integer as n_matches,
        _osql.strength_sum(matches.strength) as strength
    from _osql.matches as matches
    semi join both_ways
        on matches.narrow_id = both_ways.narrow_id and matches.broad_id = both_ways.broad_id
    group by matches.narrow_id, matches.broad_id
),

described as materialized (
    select
        narrow_id,
        broad_id,
        scored.score,
        measured.lin,
        coalesce(matched.n_matches, 0) as n_matches,
        coalesce(matched.strength, 0) as strength
    from scored
    inner join measured using (narrow_id, broad_id)
    left join matched using (narrow_id, broad_id)
)

select
    kept.seed_id,
    kept.term_id,
    forth.score,
    forth.lin,
    forth.n_matches,
    forth.strength,
    back.score as back_score,
    back.n_matches as n_back_matches
from kept
inner join described as forth on kept.term_id = forth.narrow_id and kept.seed_id = forth.broad_id
inner join described as back on kept.seed_id = back.narrow_id and kept.term_id = back.broad_id;
