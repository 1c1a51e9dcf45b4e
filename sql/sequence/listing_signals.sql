-- The `_signals` that each of the `rated_listings`, apart from events, is an ordered set of terms.
--
-- `_support` counts the documents that list most of its neighbours in the same order.
create or replace macro _osql.listing_signals(rated_table) as table (
    with _rated as materialized (
        select * from _osql.listing_places(rated_table)
        where _kind != 'event'
    ),

    _links as materialized (
        select
            _listing,
            _doc,
            _kind,
            _n_pages * _trust as _weight,
            unnest(_keys[:-2]) as _a,
            unnest(_keys[2:]) as _b
        from _rated
    ),

    _votes as materialized (
        select
            _a,
            _b,
            sum(ceil(_weight * 16)) / 16 as _weight,
            count(distinct _kind) as _n_kinds
        from _links
        group by _a, _b
    ),

    _agreement as (
        select
            _links._listing,
            median(_with._weight) as _support,
            median(_with._n_kinds) as _n_kinds,
            sum(coalesce(_against._weight, 0)) / (sum(_with._weight) + 1) as _dissent
        from _links
        inner join _votes as _with on _links._a = _with._a and _links._b = _with._b
        left join _votes as _against on _links._a = _against._b and _links._b = _against._a
        group by _links._listing
    ),

    _worded as (select * from _osql.listing_words('_rated')),

    _described as (
        select
            *,
            (_kind = 'step')::integer as _is_step,
            list_avg([_doubt::integer for _doubt in _doubts]) as _doubt,
            list_avg([len(regexp_extract_all(_key, '[\pL\pN]+')) for _key in _keys]) as _n_words,
            list_avg([regexp_matches(_key, '\pL{2}')::integer for _key in _keys]) as _lettered,
            list_avg([regexp_matches(_key, '[^\pL\pN _.,/]')::integer for _key in _keys]) as _signs
        from _rated
        inner join _agreement using (_listing)
        inner join _worded using (_listing)
    )

    select
        _listing,
        _keys,
        _support,
        map {
            'base': 1,
            'numbered': _is_step,
            'chain': (_kind = 'chain')::integer * ln(_n_items - 1),
            'in prose': (_kind = 'prose')::integer,
            'later column or row': (_kind in ('column', 'row'))::integer,
            'beside numbers in order': _is_ranked::integer,
            'in code or a cell': coalesce(
                _is_inline and _inside in ('code', 'cell'), false
            )::integer,
            'announced': _announced,
            'after a word for ranks': _laddered,
            'after a word for sets': _loose,
            'steps start with verbs': _is_step * _n_verbs / _n_items,
            'steps are clauses': _is_step * _n_clauses / _n_items,
            'words of sequence': sqrt(_n_cued / _n_items),
            'before and after': least(greatest(_n_bounds - 1, 0), 1),
            'graded': (_n_grades > 1)::integer * least(_n_grades / _n_items, 1) / sqrt(_n_words),
            'support': ln(least(_support, 4) + 0.1),
            'listed in other ways': least(_n_kinds, 3) - 1,
            'listed against': least(_dissent, 1),
            'no index or menu': ln(_trust + 0.01),
            'cut short': _doubt,
            'long names': ln(_n_words + 0.1) * (1 - _is_step),
            'no words': 1 - _lettered,
            'signs': _signs,
            'length': ln(least(_n_items, 7) / 3),
            'very long': greatest(_n_items - 12, 0) / 12
        } as _signals
    from _described
);
