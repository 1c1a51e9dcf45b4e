-- Strengths arrive in thousandths, so that they add up exactly in any order.
insert into _osql.matches
select
    narrow_id,
    broad_id,
    pattern,
    count(*) as count,
    sum(strength) / 1000 as strength,
    -- The strongest, then the first by its text: neither depends on the order of the documents.
    -- No strength reaches 900,000, so the prefix has six digits, and sorts as its number does.
    min((999999 - strength)::varchar || quotation)[7:] as quotation
from shard_matches
group by narrow_id, broad_id, pattern
order by narrow_id, broad_id, pattern;
