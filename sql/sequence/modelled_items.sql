-- The items of a table from `seed_listings`, each with whether its key is `_in_model`.
--
-- The model is the listing with the seeds whose items most others have too. An item's `_mass` is
-- the weight of the full listings that hold it.
create or replace macro _osql.modelled_items(listing_table) as table (
    with _items as (
        select
            * exclude (_keys, _doubts, _capitals),
            generate_subscripts(_keys, 1) as _place,
            unnest(_keys) as _key,
            unnest(_doubts) as _is_doubtful,
            unnest(_capitals) as _capital,
            list_contains(_held, _place) as _is_seed
        from query_table(listing_table)
    ),

    _weighed as materialized (
        select
            *,
            sum(_weight * (_is_full and not _is_seed)::integer) over (partition by _key) as _mass
        from _items
    ),

    _model as (
        select _listing as _model_listing from _weighed
        where _has_seeds
        group by _listing, _n_items, _weight
        order by sum(_mass) / _n_items ** 0.2 * _weight ** 0.25 desc, _listing asc
        limit 1
    )

    select
        * exclude (_model_listing),
        _listing = _model_listing as _is_model,
        not _is_seed and bool_or(_listing = _model_listing) over (partition by _key) as _in_model
    from _weighed
    cross join _model
);
