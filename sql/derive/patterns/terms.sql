-- The terms that get a profile, commonest first, and how their last words are used.
create temp table profiled as
with last_words as (
    select
        forms.term_id,
        sum(word_uses.as_noun) / (sum(word_uses.count) + noun_prior()) as noun_share,
        sum(word_uses.capitalised) > name_share() * sum(word_uses.count) as is_name
    from _osql.forms as forms
    inner join _osql.words as words on string_split(forms.key, ' ')[-1] = words.word
    inner join word_uses on words.word_id = word_uses.word_id
    group by forms.term_id
)

select
    (row_number() over (order by terms.count desc, terms.term asc) - 1)::integer as place,
    terms.term_id,
    terms.term,
    terms.count,
    coalesce(last_words.noun_share, 0) as noun_share,
    coalesce(last_words.is_name, false) as is_name
from _osql.terms as terms
left join last_words on terms.term_id = last_words.term_id
order by place
limit $most;
