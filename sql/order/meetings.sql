-- For each kind of run and each two terms that share one: the weight of those runs.
--
-- `_before` has a anywhere before b, and `_just_before` next to it; `_after` and `_just_after` are
-- the reverse. `_alone` weighs the runs of only these two. Each pair is there both ways round.
create or replace macro _osql.meetings(run_table) as table (
    with _members as (
        select
            _kind,
            _weight,
            _terms,
            unnest(_terms) as _one,
            generate_subscripts(_terms, 1) as _place
        from query_table(run_table)
    ),

    _couples as (
        select
            _kind,
            _weight,
            _one,
            len(_terms) = 2 as _is_alone,
            _terms[_place + 1] as _next,
            unnest(list_slice(_terms, _place + 1, -1)) as _other
        from _members
    ),

    _one_way as (
        select
            _kind,
            _one,
            _other,
            sum(_weight) as _anywhere,
            sum(case when _other = _next then _weight else 0 end) as _adjacent,
            sum(case when _is_alone then _weight else 0 end) as _alone
        from _couples
        group by _kind, _one, _other
    ),

    _both_ways as (
        select
            *,
            unnest([true, false]) as _is_forward
        from _one_way
    )

    select
        _kind,
        case when _is_forward then _one else _other end as _a,
        case when _is_forward then _other else _one end as _b,
        sum(case when _is_forward then _anywhere else 0 end) as _before,
        sum(case when _is_forward then 0 else _anywhere end) as _after,
        sum(case when _is_forward then _adjacent else 0 end) as _just_before,
        sum(case when _is_forward then 0 else _adjacent end) as _just_after,
        sum(_alone) as _alone
    from _both_ways
    group by all
);
