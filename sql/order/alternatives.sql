-- The pairs of terms that stand at one rank, as the branches of a process do.
--
-- Both lie on one side of a third term, nearly always. They are `exclusive` if they hardly meet,
-- though the third should bring them together five times by chance. They are in `either order` if
-- they mostly meet, and each often comes first.
-- `meeting_table` has the rows of `meetings`.
create or replace macro _osql.alternatives(meeting_table, term_table) as table (
    with _documents as materialized (
        select
            _a,
            _b,
            _before,
            _before + _after as _both
        from query_table(meeting_table)
        where _kind = 'document'
    ),

    _leans as (
        select
            _a,
            _b,
            max(abs((_before + 1) / (_before + _after + 2) - 0.5)) as _lean
        from query_table(meeting_table)
        where _kind in ('document', 'sentence', 'sequence')
        group by _a, _b
    ),

    _one_sided as materialized (
        select
            _a,
            _b as _third,
            _both,
            _before > _both / 2 as _is_before
        from _documents
        where _both >= 5 and abs(_before / _both - 0.5) >= 0.45
    ),

    _flanked as (
        select
            _one._a,
            _other._a as _b,
            max(_one._both * _other._both / _each._mentions) as _expected,
            max(least(_one._both, _other._both)) as _rarer
        from _one_sided as _one
        inner join _one_sided as _other using (_third, _is_before)
        inner join query_table(term_table) as _each on _one._third = _each._term
        where _one._a != _other._a
        group by _one._a, _other._a
    )

    select
        [_a, _b] as _terms,
        case
            when coalesce(_both, 0) <= _expected / 20 then 'exclusive'
            when _both >= 0.8 * _rarer and _lean <= 0.17 then 'either order'
        end as _branch
    from _flanked
    left join _documents using (_a, _b)
    left join _leans using (_a, _b)
    where _expected >= 5 and _branch is not null
);
