-- The spellings that stand for each term in $1, its own first, and whether each can be a noun.
with wanted as (
    select
        terms.term_id,
        terms.term,
        terms.count,
        coalesce(profiles.family_id = terms.term_id and profiles.verb_share >= 0.1, false)
            as is_verb
    from _osql.terms as terms
    left join _osql.profiles as profiles using (term_id)
    where terms.term_id in (select unnest($1::integer[]))
)

select
    wanted.term_id,
    -- The index folds a final sigma, which an engine's lower-case filter keeps.
    array_to_string([_osql.lower_case(word) for word in string_split(forms.form, ' ')], ' ')
        as form,
    wanted.is_verb,
    -- A waffle is a food, but waffling is not. Skiing, a usual form of its term, is a sport.
    forms.form = wanted.term
    or case
        when ends_with(forms.form, 'ing') then forms.count >= wanted.count / 4
        when ends_with(forms.form, 'ed') then forms.count >= wanted.count / 2
        else true
    end as is_noun
from wanted
inner join _osql.forms as forms on wanted.term_id = forms.term_id
-- The dictionary gives skies to ski, but it is the regular plural of a commoner word.
left join _osql.terms as rivals
    on
        regexp_replace(regexp_replace(forms.form, 'ies$', 'y'), 's$', '') = rivals.term
        and forms.form <> rivals.term
        and wanted.count < rivals.count
where
    forms.form = wanted.term
    or (
        -- A spelling that mostly stands for another term would bring that term's documents.
        forms.priority = 1
        and rivals.term is null
        -- A stray one is more often a name or a slip than a form of the term.
        and forms.count >= wanted.count / 100
    )
order by wanted.term_id asc, forms.form = wanted.term desc, forms.count desc, forms.form asc;
