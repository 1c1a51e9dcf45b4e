-- For an order found by counting documents: its confidence, its direction, its links' strengths.
with weights as (
    select
        list((_signal, _weight)) filter (where _model = $model) as of_confidence,
        list((_signal, _weight)) filter (where _model = 'count direction') as of_direction
    from _osql.order_weights()
)

select
    _osql.capped(_osql.chance(list_sum([w[2] * _inputs[w[1]] for w in of_confidence])), $n_ties)
        as confidence,
    _osql.chance(list_sum([w[2] * _inputs[w[1]] for w in of_direction])) as direction,
    _strengths
from _osql.count_inputs($forward, $backward, $n_links)
cross join weights;
