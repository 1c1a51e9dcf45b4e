-- What `hybrid` weighs for u → v, and what each signal adds to the log odds of its two routes.
--
-- Returns  signal, value, kind, likeness; with odds = exp(sum(kind)) + exp(sum(likeness)),
--          hybrid = odds / (1 + odds). No rows where hybrid is 0, null or plain balapinc.
-- Example  from hybrid_signals('juice', 'food');
create or replace macro hybrid_signals(u, v) as table (
    with _measured as (
        select * from _osql.typed_measures(u, v)
    )

    select
        _weight.signal,
        _pair.signals[_weight.place] as value,
        _pair.signals[_weight.place] * _weight.kind as kind,
        _pair.signals[_weight.place] * _weight.likeness as likeness
    from _osql.signals('_measured') as _pair
    cross join _osql.hybrid_weights() as _weight
    where _pair.has_evidence and _pair.signals is not null
    order by _weight.place
    -- Checked here, because without profiles DuckDB would never look at the arguments.
    limit _osql.checked('{build_id}', null)
);
