-- Adds the column `hybrid` to a table of inclusion measures.
--
-- There are two routes by which u may imply v: u is a kind of v, or u says much the same. Each has
-- odds that are log-linear in the signals, and the odds add up.
create or replace macro _osql.with_hybrid(inclusion_table) as table (
    with _weights as (
        select
            list(kind order by place) as _kind,
            list(likeness order by place) as _likeness
        from _osql.hybrid_weights()
    ),

    _weighed as (
        select
            _pair.*,
            exp(list_dot_product(_pair.signals, _weights._kind))
            + exp(list_dot_product(_pair.signals, _weights._likeness)) as _odds
        from _osql.signals(inclusion_table) as _pair
        cross join _weights
    )

    select
        * exclude (has_evidence, signals, _odds),
        case when has_evidence then coalesce(_odds / (1 + _odds), balapinc) else 0 end as hybrid
    from _weighed
);
