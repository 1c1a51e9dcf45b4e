-- Adds the column `hybrid` to a table of inclusion measures.
--
-- There are two routes by which u may imply v: u is a kind of v, or u says much the same. Each has
-- odds that are log-linear in the signals, and the odds add up.
create or replace macro _osql.with_hybrid(inclusion_table) as table (
    with _weights as (
        select
            map(list(signal), list(kind)) as _kind,
            map(list(signal), list(likeness)) as _likeness
        from _osql.hybrid_weights()
    ),

    _weighed as (
        select
            _pair.*,
            exp(list_sum([_s['value'] * _kind[_s['signal']] for _s in signals]))
            + exp(list_sum([_s['value'] * _likeness[_s['signal']] for _s in signals])) as _odds
        from _osql.signals(inclusion_table) as _pair
        cross join _weights
    )

    select
        * exclude (has_evidence, signals, _odds),
        case when has_evidence then coalesce(_odds / (1 + _odds), balapinc) else 0 end as hybrid
    from _weighed
);
