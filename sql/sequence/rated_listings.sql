-- What is known of each listing in a table of `_listing`, `_kind`, `_doc`, `_start` and `_keys`.
--
-- A listing that is repeated word for word is there once, with its `_n_pages`. `_trust` is near 0
-- for a menu, or an alphabetical listing, unless that is short and announced as ordered.
create or replace macro _osql.rated_listings(listing_table) as table (
    with _introductions as (
        select distinct
            _doc,
            _start - 30 as _from,
            _start as _to
        from query_table(listing_table)
    ),

    _introduced as (
        select
            _doc,
            _to as _start,
            coalesce(max(_first - _from) filter (where _role = 'announcement') / 60 + 0.5, 0)
                as _announced,
            coalesce(max(_first - _from) filter (where _role = 'ladder') / 30, 0) as _laddered,
            coalesce(max(_first - _from) filter (where _role = 'set') / 30, 0) as _loose
        from _osql.cues_in('_introductions')
        group by _doc, _to
    ),

    _described as (
        select
            _given.*,
            len(_given._keys) as _n_items,
            coalesce(_introduced._announced, 0) as _announced,
            coalesce(_introduced._laddered, 0) as _laddered,
            coalesce(_introduced._loose, 0) as _loose,
            [regexp_replace(_key, '\PL+', ' ', 'g') for _key in _given._keys] as _letters,
            count(distinct _given._doc) over _same as _n_pages,
            row_number() over (
                _same order by _introduced._announced desc nulls last, _given._listing asc
            ) as _copy
        from query_table(listing_table) as _given
        left join _introduced using (_doc, _start)
        window _same as (partition by _given._keys, _given._kind)
    ),

    _stepped as (
        select
            *,
            list_zip(_letters[:-2], _letters[2:]) as _steps
        from _described
        where _copy = 1
    )

    select
        * exclude (_letters, _steps, _copy),
        _kind in ('item', 'row') and _osql.originality(_n_pages) < 1 / 3 as _is_menu,
        case
            when _kind in ('event', 'step', 'chain', 'run') then 1
            else 1 - (1 - _announced * (_n_items < 6)::integer) * _osql.chance_sorted(
                len([1 for _step in _steps if _step[1] < _step[2]]),
                len([1 for _step in _steps if _step[1] > _step[2]])
            )
        end
        * case when _kind in ('event', 'prose', 'chain') then 1 else _osql.originality(_n_pages) end
            as _trust
    from _stepped
);
