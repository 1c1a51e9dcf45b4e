-- The one `_line` of a table, with its branches side by side: `_faced`, and each term's `_depths`.
--
-- `_free` has the `pair_bits` of the alternatives. A term is one deeper than the last that must
-- precede it.
create or replace macro _osql.side_by_side(line_table) as table (
    with recursive _grown (_line, _free, _depths) as (
        select
            _line,
            _free,
            [1] as _depths
        from query_table(line_table)
        union all
        select
            _line,
            _free,
            _depths || [1 + list_max([
                _depth
                * (_osql.pair_bits([_line[_at], _line[len(_depths) + 1]], 1) & _free = 0)::integer
                for _depth, _at in _depths
            ])] as _depths
        from _grown
        where len(_depths) < len(_line)
    )

    select
        list_select(_line, list_grade_up(_depths)) as _faced,
        list_sort(_depths) as _depths
    from _grown
    where len(_depths) = len(_line)
);
