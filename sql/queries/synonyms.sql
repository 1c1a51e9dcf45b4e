-- The spellings of the seed, then those of the terms that clearly imply it, best first.
with seed as (
    select
        term_id as seed_id,
        coalesce(profiles.verb_share < 0.1, false) as is_noun
    from _osql.terms as terms
    left join _osql.profiles as profiles using (term_id)
    where term_id = $seed_id
),

seed_forms as (
    select list(' ' || form || ' ') as padded from _osql.forms
    where term_id = $seed_id
),

candidates as materialized (
    select
        found.term_id,
        found.score
    from _osql.table_expansions('seed', $measure, null, false) as found
    inner join _osql.terms as terms on found.term_id = terms.term_id
    cross join seed_forms
    anti join _osql.function_words as function_words on terms.term = function_words.word
    where
        found.score >= $min_score
        -- A search for food finds "fast food" already.
        and not list_bool_or(
            [contains(' ' || terms.term || ' ', form) for form in seed_forms.padded]
        )
    order by found.score desc, terms.term asc
    limit $top
),

reversed as materialized (
    select
        $seed_id::integer as narrow_id,
        term_id as broad_id
    from candidates
),

-- A rule is one-way, so the implication must not be stronger the other way.
chosen as (
    select
        candidates.term_id,
        candidates.score
    from candidates
    inner join _osql.pair_scores('reversed', $measure) as back on candidates.term_id = back.broad_id
    where candidates.score >= back.score
    union all
    select
        seed_id as term_id,
        null as score
    from seed
)

select
    chosen.score is null as is_seed,
    forms.form
from chosen
inner join _osql.terms as terms on chosen.term_id = terms.term_id
inner join _osql.forms as forms on chosen.term_id = forms.term_id
cross join seed
where
    forms.form = terms.term
    or (
        -- A spelling that mostly stands for another term would bring that term's documents.
        forms.count > 0 and forms.priority = 1
        -- A waffle is a food, but waffling is not. Shortening, its term's usual form, is.
        and not (
            seed.is_noun
            and regexp_matches(forms.form, '(ed|ing)$')
            and forms.count < terms.count / 2
        )
    )
order by
    chosen.score desc nulls first,
    terms.term asc,
    forms.form = terms.term desc,
    forms.count desc,
    forms.form asc;
