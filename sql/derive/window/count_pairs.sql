-- Lemmas one and two tokens apart. A pair gives a feature to each side, so it is counted once.
select
    unit0 as first_id,
    unit1 as second_id,
    1::tinyint as distance,
    count(*)::integer as count
from windows
where unit0 >= 0 and unit1 >= 0 and wanted0 | wanted1 = 1
group by unit0, unit1
union all
select
    unit0 as first_id,
    unit2 as second_id,
    2::tinyint as distance,
    count(*)::integer as count
from windows
where unit0 >= 0 and unit2 >= 0 and wanted0 | wanted2 = 1
group by unit0, unit2;
