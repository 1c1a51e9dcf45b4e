-- The confidence and the direction of the order that the search has found.
with answer as (
    select
        $n_terms as _n_terms,
        $n_ties as _n_ties,
        $anchored as _anchored,
        $chance as _chance,
        $margin as _margin,
        $support as _support
),

weights as (select * from _osql.order_weights())

select * from _osql.runs_confidence('answer', 'weights');
