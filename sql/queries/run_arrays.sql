-- The runs of each kind and length, weightiest first, with their terms laid end to end.
with mentions as materialized (select * from _osql.mentions($1, $2)),

listed as (
    select
        _kind as kind,
        len(_terms) as length,
        list_sort(list({ 'lightness': -_weight, 'terms': _terms })) as runs
    from _osql.run_counts('mentions')
    group by all
)

select
    kind,
    length,
    flatten([run.terms for run in runs]) as terms,
    [-run.lightness for run in runs] as weights
from listed
order by kind, length;
