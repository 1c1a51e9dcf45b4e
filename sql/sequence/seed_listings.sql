-- The `rated_listings`, each with the places at which it `_held` a seed, and its `_weight`.
--
-- A listing `_has_seeds` if none holds more of them. It `_is_full` if it has, or if it is a part of
-- one that has, which it then bears out.
create or replace macro _osql.seed_listings(rated_table, seed_keys) as table (
    with _query as (select seed_keys::varchar[] as _seeds),

    _seeded as (
        select
            _rated.*,
            len(_seeds) as _n_seeds,
            [_at for _key, _at in _keys if list_contains(_seeds, _key)] as _held
        from query_table(rated_table) as _rated
        cross join _query
        where not _is_menu
    ),

    _spelled as materialized (
        select
            *,
            len(_held) = greatest(1, max(len(_held)) over ()) as _has_seeds,
            chr(9) || list_aggregate(_keys, 'string_agg', chr(9)) || chr(9) as _line
        from _seeded
    ),

    _parts as (
        select _part._listing from _spelled as _part
        inner join _spelled as _whole on contains(_whole._line, _part._line)
        where _whole._has_seeds
    )

    select
        * exclude (_line),
        _listing in (select _each._listing from _parts as _each) as _is_full,
        ceil(
            1024 * greatest(_trust, 0.05) * (1 + _announced + _laddered)
            * case when _kind = 'event' then _n_pages else sqrt(least(_n_pages, 16)) end
            * case when _kind = 'prose' then 0.5 when _kind in ('step', 'chain') then 1.5 else 1 end
            -- Seeds that stand far apart, or in a very long list, may be there by chance.
            * coalesce(sqrt(len(_held) / (_held[-1] - _held[1] + 1)), 1)
            / (1 + (_n_items / 25) ** 2)
            * (1.05 - list_avg([_doubt::integer for _doubt in _doubts]))
        ) / 1024 as _weight  -- in steps, so that every sum is exact
    from _spelled
);
