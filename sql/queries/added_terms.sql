-- The terms that `_found` says were added, the weightiest first. Kindred words have no weight.
select
    _word as term,
    max(_weight) as weight,
    concat_ws(
        '; ',
        'akin to ' || max(_kin_of),
        'implies ' || max(_implies),
        'in ' || max(_n_best) || ' of the best documents'
    ) as reason
from _found
where _doc is null
group by _word
order by weight desc nulls last, term asc;
