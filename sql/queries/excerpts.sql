-- The text of each stretch in $1, a list of [document, first position, position after the last].
with stretches as materialized (
    select
        stretch[1] as _doc,
        stretch[2] as _from,
        stretch[3] as _to
    from unnest($1::integer[][]) as listed (stretch)
)

select
    _doc,
    _from,
    _to,
    _id,
    _source,
    _text,
    _heading
from _osql.excerpts('stretches');
