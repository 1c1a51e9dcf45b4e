-- The best $1 documents in `_found`, each with the words around its weightiest match.
with best as materialized (
    select
        _doc,
        _score,
        _at - 8 as _from,
        _at + 24 as _to
    from _found
    where _doc is not null
    order by _score desc, _doc asc
    limit $1
)

select
    _id as id,
    _doc as document,
    _score as score,
    _text as snippet
from best
inner join _osql.excerpts('best') using (_doc, _from, _to)
order by _score desc, _doc asc;
