-- The keys of the terms $1, by their words and by their lemmas.
with terms as (
    select
        generate_subscripts($1::varchar[], 1) as term,
        _osql.tokens(unnest($1::varchar[])) as tokens
),

typed as (
    select
        term,
        generate_subscripts(tokens, 1) as place,
        unnest(tokens) as token
    from terms
),

keyed as (
    select
        typed.term,
        string_agg(typed.token, ' ' order by typed.place) as by_words,
        string_agg(replace(coalesce(words.lemma, typed.token), ' ', ''), ' ' order by typed.place)
            as by_lemmas
    from typed
    left join _osql.words as words on typed.token = words.word
    group by typed.term
)

select
    list(_osql.bare_key(by_words) order by term) as by_words,
    list(_osql.bare_key(by_lemmas) order by term) as by_lemmas
from keyed;
