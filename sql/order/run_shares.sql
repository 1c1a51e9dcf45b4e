-- What each run of three terms or more counts for. Repeats, and further runs, add less and less.
--
-- A run fits an order as well as its reverse does, so `_terms` starts from its lower end.
create or replace macro _osql.run_shares(run_table) as table (
    with _long as not materialized (
        select
            _kind,
            _terms,
            len(_terms) as _length,
            sqrt(_weight) as _root,
            6 as _long_list
        from query_table(run_table)
        where
            len(_terms) > 2
            and _kind in ('list', 'commas', 'series', 'phrase', 'passage', 'document', 'between')
    ),

    _kinds as (
        select
            _kind,
            sqrt(1 + _osql.stable_sum(_root)) as _damping
        from _long
        group by _kind
    )

    select
        _kind,
        least(_terms, list_reverse(_terms)) as _terms,
        -- Long loose runs arise by chance; a long list does not.
        _root / _damping * case
            when _kind in ('list', 'commas', 'series') then greatest(1, _length / _long_list) ** 2
            else 1
        end as _share
    from _long
    inner join _kinds using (_kind)
    -- No kind and length takes more than about half of the pairs that a score keeps.
    qualify
        row_number() over (partition by _kind, _length order by _root desc, _long._terms asc)
        <= _osql.most_run_pairs() // (_length * _length)
);
