-- What `hybrid` weighs for u → v, and what each signal adds to the log odds of its two routes.
--
-- Returns  signal, value, kind, likeness; with odds = exp(sum(kind)) + exp(sum(likeness)),
--          hybrid = odds / (1 + odds). No rows where hybrid is 0, null or plain balapinc.
-- Example  from hybrid_signals('juice', 'food');
create or replace macro hybrid_signals(u, v) as table (
    with _measured as (
        select * from _osql.typed_measures(u, v)
    ),

    _parts as (
        select
            _weight.place,
            _weight.signal,
            _pair.signals[_weight.place] as value,
            _pair.signals[_weight.place] * _weight.kind as kind,
            _pair.signals[_weight.place] * _weight.likeness as likeness
        from _osql.signals('_measured') as _pair
        cross join _osql.hybrid_weights() as _weight
        where _pair.has_evidence and _pair.signals is not null
        union all by name
        -- Checked apart, because without profiles DuckDB never looks at the arguments.
        select 0 as place
        where _osql.checked('{build_id}', false)
    )

    select * exclude (place) from _parts
    order by place
);
