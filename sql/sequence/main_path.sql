-- The usual case of an event log: the one whose activities most others have, by their mean place.
--
-- `rated_table` has the rows of `rated_listings`.
create or replace macro _osql.main_path(rated_table) as table (
    with _cases as materialized (
        select * from query_table(rated_table)
        where _kind = 'event'
    ),

    _events as (
        select
            _listing,
            _n_pages,
            sum(_n_pages) over () as _n_cases,
            unnest(_keys) as _key,
            generate_subscripts(_keys, 1) as _place
        from _cases
    ),

    _compared as (
        select
            *,
            sum(_n_pages) over _same as _n_with,
            sum(_place * _n_pages) over _same / _n_with as _mean_place
        from _events
        window _same as (partition by _key)
    )

    select
        _listing,
        list(_key order by _mean_place, _key) as _keys,
        max(_n_cases) as _n_pages
    from _compared
    group by _listing
    order by sum(2 * _n_with - _n_cases) desc, max(_compared._n_pages) desc, _listing asc
    limit 1
);
