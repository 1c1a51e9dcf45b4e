insert into _osql.profiles
select
    profiled.term_id,
    coalesce(families.family_id, profiled.term_id) as family_id,
    profiled.noun_share,
    coalesce(families.verb_share, 0) as verb_share,
    link_totals.as_narrow,
    link_totals.as_broad,
    found_vectors.own,
    found_vectors.above,
    found_vectors.below
from profiled
inner join found_vectors on profiled.place = found_vectors.place
inner join link_totals on profiled.place = link_totals.place
left join families on profiled.term_id = families.term_id
order by profiled.term_id;
