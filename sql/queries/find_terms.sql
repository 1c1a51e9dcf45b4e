-- The term for each of a list of typed words; unknown ones are left out.
with typed as (
    select
        text,
        _osql.term_id(text) as term_id
    from unnest($1::varchar[]) as listed (text)
)

select
    typed.text,
    terms.term_id,
    terms.term
from typed
inner join _osql.terms as terms on typed.term_id = terms.term_id;
