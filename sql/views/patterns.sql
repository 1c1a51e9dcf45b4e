-- The patterns behind `hybrid`, with how many pairs of terms each has matched.
--
-- To add one, insert it into osql_user.patterns and run `ordersql refresh`.
create or replace view patterns as
with listed as (
    select
        pattern,
        weight,
        nouns,
        false as built_in
    from osql_user.patterns
    union all
    select
        pattern,
        weight,
        nouns,
        true as built_in
    from _osql.patterns as ours
    anti join osql_user.patterns as theirs using (pattern)
),

matched as (
    select
        pattern,
        count(*) as pairs
    from _osql.matches
    group by pattern
)

select
    listed.*,
    coalesce(matched.pairs, 0) as pairs
from listed
left join matched on listed.pattern = matched.pattern
order by pairs desc, listed.pattern asc;
