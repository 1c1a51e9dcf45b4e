-- Of each kind that can state an order outright, the runs that best show all the terms.
--
-- `_strength` is about 1 for a clear run of them all, and far less for a part. Chance brings a few
-- terms into one sentence, but not many, so a `sentence` run counts by its length.
create or replace macro _osql.best_runs(run_table, n_terms) as table (
    with _rated as (
        select
            _kind,
            _terms,
            ((len(_terms) - 1) / (n_terms - 1)) ** 2 * case
                when _kind = 'sentence' then log2(1 + _weight) * (len(_terms) - 2) / 6
                else least(_weight, 1 + _weight / 100)
            end as _strength
        from query_table(run_table)
        where _kind in ('structure', 'numbered', 'announced', 'chain', 'sentence')
    ),

    _best as (
        select * from _rated
        where _strength > 0
        qualify row_number() over (partition by _kind order by _strength desc, _terms asc) <= 20
    )

    select
        _kind,
        _terms,
        -- Runs that are about as good share the weight of one.
        _strength * _strength
        ** 2 / sum(ceil(_strength ** 2 * 4096) / 4096) over (partition by _kind)
            as _strength
    from _best
);
