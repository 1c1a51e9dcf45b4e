-- The signals that an item belongs to the best-supported sequence that holds the seeds.
--
-- The listings that share an item with the model are `_related`. A row an item of these: `_key`,
-- `_signals` and its best `_listing`. No rows unless they hold every seed between them.
create or replace macro _osql.member_signals(rated_table, likeness_table, seed_keys) as table (
    with _seeded as materialized (select * from _osql.seed_listings(rated_table, seed_keys)),

    _all_items as materialized (select * from _osql.modelled_items('_seeded')),

    _related as materialized (
        select
            *,
            -- How far the listing's other items are those that go with the seeds.
            (sum(_mass) over _own - _mass) / max(_mass) over () / _n_items as _kinship,
            count_if(_in_model) over _own
            = count(distinct _key) filter (where _in_model) over () as _has_all_of_model
        from _all_items
        window _own as (partition by _listing)
        qualify bool_or(_in_model) over _own
    ),

    _anchors as (
        select
            _listing,
            _place,
            _key,
            sum(_weight) over (partition by _key) as _listed
        from _related
        where _in_model
    ),

    -- How often the item stands beside one of the model, of the times that this one is listed.
    _neighbours as (
        select
            _one._key,
            sum(_one._weight) / (any_value(_anchors._listed) + 0.5) as _beside
        from _related as _one
        inner join _anchors
            on _one._listing = _anchors._listing and abs(_one._place - _anchors._place) = 1
        group by _one._key, _anchors._key
    ),

    _bonds as (
        select
            _key,
            max(_beside) as _bond
        from _neighbours
        group by _key
    ),

    _whole as materialized (
        select
            list(distinct _listing) as _all_related,
            sum(_weight) filter (where _is_full and _place = 1) as _all,
            sum(_weight * _n_items ** 2) filter (where _is_full and _place = 1) as _all_long,
            list(distinct _key) filter (where _is_seed) as _seeds,
            avg(_capital::integer) filter (where _is_seed) as _seed_capital,
            avg(len(string_split(_key, ' '))) filter (where _is_seed) as _seed_length,
            max(len(_held) / _n_seeds) as _held_share
        from _related
        having count(distinct _key) filter (where _is_seed) = max(_n_seeds)
    ),

    _rarest as (
        select coalesce(min(_word.count), 1) as _n_mentions
        from _osql.words as _word
        where
            _word.word in (
                select unnest(string_split(_each._key, ' ')) from _related as _each
                where _each._is_seed
            )
    ),

    _tallied as (
        select
            _key,
            bool_or(_in_model) as _in_model,
            max_by(_listing, (_is_model, _is_full, _kinship * _n_items, -_listing)) as _best,
            coalesce(sum(_weight) filter (where _is_full), 0) as _with_seeds,
            coalesce(sum(_weight * _n_items ** 2) filter (where _is_full), 0) as _in_long,
            sum(ceil(_weight * _kinship * 1024)) as _with_kin,
            max(_has_all_of_model::integer * (_n_items - 3) / _n_items) as _extends,
            max(_kinship) as _closest,
            avg(_is_doubtful::integer) as _doubt,
            avg(_capital::integer) as _capital,
            avg(least(abs(_place - _held[1]), abs(_place - _held[-1]))) as _distance,
            min(_n_items) as _shortest,
            bool_or(_is_full and _kind not in ('prose', 'run')) as _in_structure
        from _related
        where not _is_seed
        group by _key
    )

    select
        _key,
        _best as _listing,
        _all_related as _related,
        _all as _support,
        map {
            'base': 1,
            'in the model': _in_model::double,
            'extends the model': (not _in_model)::double * _extends,
            'beside the model': sqrt(coalesce(_bond, 0)),
            'continues the model': (not _in_model)::double * coalesce(_bond, 0),
            'share': sqrt(_with_seeds / _all),
            'share of long lists': sqrt(_in_long / _all_long),
            'share among kin': sqrt(_with_kin / greatest(max(_with_kin) over (), 1)),
            'closest kin': _closest,
            'support': ln(_with_seeds + 0.05),
            'support of rivals': ln(_all - _with_seeds + 0.05),
            'seeds held': _held_share,
            'common seeds': ln(_n_mentions),
            'in a structure': _in_structure::double,
            'doubtful bounds': _doubt,
            'other case': abs(_capital - _seed_capital),
            'other length': abs(ln(len(string_split(_key, ' ')) / _seed_length)),
            'like spelling': list_max([jaro_similarity(_key, _seed) for _seed in _seeds]),
            'distance': ln(1 + coalesce(_distance, 5)),
            'long lists only': ln(_shortest),
            'likeness': coalesce(_likeness / nullif(max(_likeness) over (), 0), 0),
            'likeness known': (_likeness is not null)::double
        } as _signals
    from _tallied
    left join _bonds using (_key)
    left join query_table(likeness_table) using (_key)
    cross join _whole
    cross join _rarest
);
