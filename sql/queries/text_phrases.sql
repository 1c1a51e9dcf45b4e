-- The rows of `given_texts` that hold each of a list of phrases, whether or not it is a term.
with spaced as materialized (
    select
        text_id,
        ' ' || _osql.lookup_key(text) || ' ' as tokens
    from given_texts
),

phrases as materialized (
    select
        phrase,
        ' ' || _osql.lookup_key(phrase) || ' ' as tokens
    from unnest($1::varchar[]) as listed (phrase)
)

select
    phrases.phrase,
    list(spaced.text_id) as text_ids
from phrases
inner join spaced on contains(spaced.tokens, phrases.tokens)
group by phrases.phrase;
