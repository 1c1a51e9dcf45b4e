-- A run for each structure in a table from `listed_mentions`, in the form of `stretches`.
--
-- A term stands where it is most prominent: at the start of an item, and filling it. The run
-- weighs 1 if its terms are all of a trusted structure, and nothing else is in it.
create or replace macro _osql.structure_runs(listed_table) as table (
    with _prominent as (
        select
            *,
            (0.6 + 0.4 * least(1, (_stop - _start) / _size)) / (1 + _offset / 6)
            * case when _exact then 1 else 0.75::double end as _prominence
        from query_table(listed_table)
        where _trust > 0
        qualify
            row_number() over (partition by _structure, _term order by _prominence desc, _start asc)
            = 1
    )

    select
        _doc,
        bool_or(_block_kind = 'step') as _is_numbered,
        min(_opens_at) as _opens_at,
        list(_term order by _start, _term) as _terms,
        list(_start order by _start, _term) as _starts,
        min(_trust) * _osql.stable_sum(_prominence) / count(*)
        * (count(distinct _place) - 1) / (count(*) - 1)
        * sqrt(count(distinct _place) / (max(_place) - min(_place) + 1))
        * (count(distinct _place) / min(_n_items)) ** 0.25 as _weight
    from _prominent
    group by _doc, _structure
    having count(distinct _place) > 1
);
