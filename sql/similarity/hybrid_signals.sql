-- What `hybrid` weighs for u → v, and what each signal adds to the log odds of its two routes.
--
-- Returns  signal, value, kind, likeness; with odds = exp(sum(kind)) + exp(sum(likeness)),
--          hybrid = odds / (1 + odds). No rows where hybrid is 0, null or plain balapinc.
-- Example  from hybrid_signals('juice', 'food');
create or replace macro hybrid_signals(u, v) as table (
    with _measured as (
        select * from _osql.typed_measures(u, v)
    ),

    _found as (
        select
            generate_subscripts(signals, 1) as place,
            unnest(signals, recursive := true)  -- noqa: AL03
        from _osql.signals('_measured')
        where has_evidence
    ),

    _parts as (
        select
            _found.*,
            _found.value * _weight.kind as kind,
            _found.value * _weight.likeness as likeness
        from _found
        inner join _osql.hybrid_weights() as _weight on _found.signal = _weight.signal
        union all by name
        -- Checked apart, because without profiles DuckDB never looks at the arguments.
        select 0 as place
        where _osql.checked('{build_id}', false)
    )

    select * exclude (place) from _parts
    order by place
);
