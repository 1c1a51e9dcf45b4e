-- BM25 of the words $3 and of the spellings $1. Those with one number in $2 count as one term.
with spellings as (
    select
        generate_subscripts($1::varchar[], 1) as _variant,
        unnest($2::integer[]) as _term
),

hits as (
    select
        spellings._term,
        spellings._variant,
        found._doc,
        found._start as _position,
        1 as _share
    from _osql.spans($1, null, true) as found
    inner join spellings on found._term = spellings._variant
),

scores as (
    select
        _doc,
        _score
    from _osql.bm25('hits', null)
    union all
    select
        _doc,
        _score
    from _osql.plain_search($3, null)
)

select
    _doc,
    _osql.stable_sum(_score) as _score
from scores
group by _doc
