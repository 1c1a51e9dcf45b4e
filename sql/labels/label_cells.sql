-- The signals that the labels give by themselves, as rows like those of `order_cells`.
--
-- `label_table` has the rows of `labels`. The tally `labels` marks the pairs that they relate, and
-- `by labels` those that they settle, the earlier first.
create or replace macro _osql.label_cells(label_table) as table (
    with _each as materialized (select * from query_table(label_table)),

    _votes as materialized (select * from _osql.label_votes('_each')),

    _settled as materialized (
        select * from _votes
        where _reason in ('amount', 'level') and _sign = 1
    ),

    -- Two unknown heads lie on either side of the middle, with the milder degrees inside.
    _sides as (
        select
            _term,
            _position is not null as _is_read,
            _has_level and _position = 0 as _is_middle,
            (dense_rank() over (partition by _is_middle order by _head) * 2 - 3)
            * abs(coalesce(_position, 1)) as _place,
            -- Between bare heads, "middle class" is no midpoint.
            _head = '' or bool_or(_is_read and not _is_middle) over () as _may_part,
            _keys is null and (_is_middle and _may_part or _head != '' and not _has_level) as _fits,
            case when not _is_middle then _head end as _side
        from _each
    ),

    _opposed as materialized (
        select list(_term order by _place) as _terms
        from _sides
        having
            count(distinct _side) = 2
            and count(*) > 2
            and bool_or(_is_read)
            and bool_and(_fits)
            and count(distinct _place) = count(*)
    ),

    _ranks as (
        select
            _b,
            count(*) as _n_before
        from _settled
        group by _b
    ),

    -- Of the labels after one, its neighbour has the fewest before it.
    _links as materialized (
        select
            _a,
            _b
        from _settled
        inner join _ranks using (_b)
        qualify _n_before = min(_n_before) over (partition by _a)
        union
        select
            unnest(_terms[:-2]) as _a,
            unnest(_terms[2:]) as _b
        from _opposed
    ),

    _both_ways as materialized (select distinct unnest([[_a, _b], [_b, _a]]) as _terms from _links),

    _sizes as (
        select
            count(*) - 1 as _n_links,
            (select count(*) / 2 from _both_ways) as _n_labelled
        from _each
    ),

    -- noqa: disable=AL03,LT09
    _cells (_signal, _scope, _terms, _value) as (
        select 'label: ' || _reason, 'before', [_a, _b], _sign from _votes

        union all
        select 'label: same head', 'beside', [_a, _b], 1 from _votes
        where _same_head

        union all
        select 'label: opposed heads', 'whole', least(_terms, list_reverse(_terms)), 1 from _opposed

        -- A midpoint has a neighbour on both sides.
        union all
        select 'label: midpoint inside', 'beside', [_a, _b], _n_midpoints from _votes

        union all
        select 'label: neighbours', 'beside', _terms, 1 from _both_ways

        union all
        select 'confidence: labelled', 'beside', _terms, 1 / (select count(*) - 1 from _each)
        from _both_ways

        union all
        select 'confidence: wholly labelled', 'beside', _terms, 1 / _n_links from _both_ways
        cross join _sizes
        where _n_labelled >= _n_links

        union all
        select
            'confidence: few, labelled', 'beside', _terms,
            1 / (select count(*) - 1 from _each) ** 2
        from _both_ways

        union all
        select 'labels', 'tally', [_a, _b], 1 from _votes
        where _reason in ('amount', 'level', 'letter', 'word beside amounts') and _sign != 0
        union
        select 'labels', 'tally', _terms, 1 from _both_ways

        union all
        select 'by labels', 'tally', [_a, _b], 1 from _settled
    )
    -- noqa: enable=AL03,LT09

    select
        _signal,
        _scope,
        _terms,
        _value::double as _value
    from _cells
    where _value != 0
);
