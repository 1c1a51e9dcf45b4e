-- How much each item of the listings is of a kind with the terms, by LIN.
--
-- Only the items that are listed most are compared, and only those that have features.
create or replace macro _osql.likenesses(rated_table, seed_keys) as table (
    with _query as (select seed_keys::varchar[] as _seeds),

    _listed as (
        select
            unnest(_keys) as _key,
            _trust * (len(list_intersect(_keys, _seeds)) + 0.5) ** 3 as _weight
        from query_table(rated_table)
        cross join _query
    ),

    _commonest as materialized (
        select _key from _listed
        group by _key
        order by _osql.stable_sum(_weight / 64) desc, _key asc
        limit 60
    ),

    _known as materialized (
        select
            _commonest._key,
            min_by(_form.term_id, _form.priority) as _term_id,
            list_contains((select _asked._seeds from _query as _asked), _commonest._key) as _is_seed
        from _osql.forms as _form
        inner join _commonest on _form.key = _commonest._key
        group by _commonest._key
    ),

    _pairs as materialized (
        select distinct
            _seed._term_id as narrow_id,
            _other._term_id as broad_id
        from _known as _seed
        inner join _known as _other on _seed._term_id != _other._term_id
        where _seed._is_seed
    )

    select
        _known._key,
        _osql.stable_sum(_measured.lin) / count(*) as _likeness
    from _osql.pair_measures('_pairs') as _measured
    inner join _known on _measured.broad_id = _known._term_id
    group by _known._key
);
