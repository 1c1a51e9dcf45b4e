-- The confidence, the direction and the links' strengths of the order that the search has found.
with answer as (
    select
        $terms::integer[] as _order,
        len(_order) as _n_terms,
        $n_ties as _n_ties,
        $has_labels as _has_labels,
        $anchored as _anchored,
        $chance as _chance,
        $margin as _margin,
        $support as _support
),

weights as (select * from _osql.order_weights()),

-- The lines' chances are too sharp. The confidence has fitted by how much.
tempering as (
    select _weight as power from weights
    where _model = 'runs confidence' and _signal = 'posterior'
)

select
    trust.*,
    [
        1 - 1 / (1 + (raw / greatest(1 - raw, 1e-12)) ** tempering.power)
        for raw in $link_chances::double[]
    ] as strengths
from _osql.runs_confidence('answer', 'weights') as trust
cross join tempering;
