-- For each two rows `_a` and `_b` of a table from `labels`: whether a comes first, and why.
--
-- `_sign` is 1 if it does, -1 if b does, and 0 or null if the labels do not say. The first
-- `_reason` that applies counts; each has a weight of its own.
create or replace macro _osql.label_votes(label_table) as table (
    with _each as materialized (
        select
            *,
            _has_level and _head = '' as _is_level,
            count(_keys) over () > 1
            and 2 * count(_keys) over () >= count(*) over () as _among_amounts,
            count_if(_has_level and _head = '') over () > 1 as _among_levels,
            count(distinct _head) filter (
                where _head != '' and _keys is null and _position is not null
            ) over () = 1 as _one_head,
            -- On the low side alone, low to high and mild to strong disagree, so the text decides.
            max(_position) over () < 0 and not bool_or(_is_nothing) over () as _is_all_low,
            -- Letters are places if they are from the alphabet's start, with one gap at most.
            bool_and(regexp_full_match(_head, '[a-h]|a{2,3}|b{2,3}|c{2,3}')) over ()
            and max(ascii(_head)) over () - min(ascii(_head)) over ()
            <= count(distinct _head[1]) over () as _is_lettered,
            -- Among grades, A is the high end.
            bool_or(_has_level or length(_head) > 1) over ()
            or bool_or(_head = 'f') over () and not bool_or(_head = 'e') over () as _is_graded
        from query_table(label_table)
    ),

    _compared as (
        select
            _a,
            _b,
            case
                when
                    _a._keys is not null and _b._keys is not null
                    and coalesce(_a._dimension = _b._dimension, true)
                    then list_avg([
                        (_both[1] < _both[2])::integer - (_both[1] > _both[2])::integer
                        for _both in list_zip(_a._keys, _b._keys)
                    ])
            end as _by_amount,
            _prefixed._by_prefix,
            sign(_b._position - _a._position) as _by_position,
            case when _a._is_nothing then _a else _b end as _nothing,
            case when _a._is_nothing then _b else _a end as _something,
            case when _a._keys is null then _a._position else _b._position end as _word_position
        from _each as _a
        inner join _each as _b on _a._term != _b._term
        left join _osql.prefix_votes(label_table) as _prefixed
            on _a._term = _prefixed._one and _b._term = _prefixed._other
    ),

    _reasoned as (
        select
            *,
            case
                when _by_amount != 0 and (_a._lead = _b._lead or '' in (_a._lead, _b._lead))
                    then ('amount', _by_amount)
                when _by_amount != 0 then ('amount, other words', _by_amount)
                when _by_prefix != 0 then ('level', _by_prefix)
                when _a._is_lettered and _a._head != _b._head and _a._is_graded
                    then ('level', sign(
                        ascii(_a._head)
                        - ascii(_b._head)
                        + (length(_b._head) - length(_a._head)) / 4
                    ))
                when _a._is_lettered and _a._head != _b._head
                    then ('letter', sign(ascii(_b._head) - ascii(_a._head)))
                when
                    _a._is_nothing != _b._is_nothing
                    and (_something._keys is not null or _something._position is not null)
                    then ('level', _a._is_nothing::integer - _b._is_nothing::integer)
                when _a._is_nothing != _b._is_nothing and _nothing._head = ''
                    then ('nothing first', _a._is_nothing::integer - _b._is_nothing::integer)
                -- Among amounts, a word stands at an end: rarely, 1-2 a week, always.
                when _a._among_amounts and (_a._keys is null) != (_b._keys is null)
                    then (
                        case
                            when _word_position != 0 then 'word beside amounts'
                            else 'word after amounts'
                        end,
                        case
                            when (_a._keys is null) = coalesce(_word_position < 0.5, false) then 1
                            else -1
                        end
                    )
                when _a._keys is not null and _b._keys is not null and _by_amount is null then null
                when _a._is_all_low and _by_position is not null then null
                when
                    _a._head = _b._head
                    and (_a._head = '' or _a._one_head or _a._has_level or _b._has_level)
                    or '' in (_a._head, _b._head) and _a._one_head
                    then ('level', _by_position)
                -- A midpoint is one whatever else it says: decreased, stayed the same, increased.
                when
                    _a._has_level and _b._has_level
                    and 0 in (_a._position, _b._position) and '' in (_a._head, _b._head)
                    then ('level', _by_position)
                when _a._has_level and _b._has_level then ('level, other words', _by_position)
                -- A word that is no level mostly goes beyond them: low, high, critical.
                when _a._among_levels and _a._is_level != _b._is_level and _by_position is null
                    then ('word after levels', _a._is_level::integer - _b._is_level::integer)
            end::struct(_reason varchar, _sign double) as _vote
        from _compared
    )

    select
        _a._term as _a,
        _b._term as _b,
        _vote._reason,
        _vote._sign,
        _a._head = _b._head and _a._head != ''
        and coalesce(_a._position * _b._position >= 0, true) as _same_head,
        coalesce(_a._is_level and _a._position = 0, false)::integer
        + coalesce(_b._is_level and _b._position = 0, false)::integer as _n_midpoints
    from _reasoned
);
