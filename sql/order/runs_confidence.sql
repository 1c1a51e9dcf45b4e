-- How far to trust an answer of the method `runs`.
--
-- `answer_table` has one row: `_order`, `_n_terms`, `_n_ties`, `_has_labels`, `_anchored` (its
-- first term was given), `_chance` of its line, `_margin` over its reverse in the model `runs
-- direction`, and `_support`, what it earns in `runs confidence`. `_inputs` is for fitting.
create or replace macro _osql.runs_confidence(answer_table, weight_table) as table (
    with _directed as (
        select
            *,
            _osql.chance(_osql.lean(_margin, _n_terms)) as _direction
        from query_table(answer_table)
    ),

    _described as (
        select
            *,
            map {
                'base': 1,
                -- Terms are numbered alphabetically. Lists that agree on that order say less.
                'alphabetical': (
                    _n_terms > 2 and _order = list_sort(_order) and not _has_labels
                )::integer * _osql.log_odds(_chance),
                -- Two terms have one line, so what is in doubt is whether they are ordered at all.
                'posterior': _osql.log_odds(
                    case when _n_terms = 2 and not _anchored then _direction else _chance end
                )
            } as _inputs
        from _directed
    )

    select
        least(
            _osql.chance(_support + coalesce(_osql.stable_sum(_weight * _inputs[_signal]), 0)),
            0.5 ** _n_ties  -- a tied group is as likely to be in any of its orders
        ) as _confidence,
        _direction,
        _inputs
    from _described
    left join query_table(weight_table) on _model = 'runs confidence'
    group by _support, _n_ties, _direction, _inputs
);
