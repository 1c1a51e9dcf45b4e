-- An order and its reverse are one line, whose chance is proportional to the sum of their e^score.
--
-- `line_table` has the scores `_forward` and `_backward`; its rows come back with `_chance`.
create or replace macro _osql.line_chances(line_table) as table (
    with _topped as (
        select
            *,
            max(greatest(_forward, _backward)) over () as _top
        from query_table(line_table)
    ),

    _raised as materialized (
        select
            * exclude (_top),
            exp(_forward - _top) + exp(_backward - _top) as _odds
        from _topped
    ),

    _every_line as (select _osql.stable_sum(_odds) as _total from _raised)

    select
        * exclude (_odds),
        _odds / (select _total from _every_line) as _chance
    from _raised
);
