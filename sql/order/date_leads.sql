-- From -1 to 1: P(a year near a is before a year near b) - P(it is after).
--
-- It shrinks where either term has few years, and where few of all the mentions have one.
-- `term_table` has the rows of `mention_counts`.
create or replace macro _osql.date_leads(mention_table, term_table) as table (
    with _dated as materialized (select * from _osql.dates(mention_table)),

    _years as (select distinct _year from _dated),

    -- Every term gets every year, so that a pair of terms is one product of two lists.
    _grid as (
        select
            _term,
            _year,
            _each._mentions,
            _each._n_terms,
            coalesce(_dated._count, 0)::double as _count
        from query_table(term_table) as _each
        cross join _years
        left join _dated using (_term, _year)
    ),

    _running as (
        select
            *,
            -- The same year counts as half earlier.
            sum(_count) over (partition by _term order by _year) - _count / 2 as _earlier
        from _grid
    ),

    _histograms as materialized (
        select
            _term,
            3 as _few_years,  -- so few that they halve a lead
            sum(_count) as _total,
            list(_count order by _year) as _counts,
            list(_earlier order by _year) as _earlier,
            (1 - exp(-sum(_count) / _mentions)) / _n_terms as _dated_share
        from _running
        group by _term, _mentions, _n_terms
        having sum(_count) > 0
    )

    select
        [_a._term, _b._term] as _terms,
        (2 * list_dot_product(_a._earlier, _b._counts) / (_a._total * _b._total) - 1)
        / (1 + _a._few_years / least(_a._total, _b._total))
        * (select _osql.stable_sum(_dated_share) from _histograms) as _lead
    from _histograms as _a
    inner join _histograms as _b on _a._term != _b._term
);
