-- The candidates for the best sequence of the seeds $1, among the listings that are not in $2.
with left_over as (
    select * from _listings
    where not list_contains($2::integer[], _listing)
),

signals as (select * from _osql.member_signals('left_over', '_likenesses', $1)),

weights as (select * from _osql.member_weights())

select * from _osql.weighed_signals('signals', 'weights')
order by _confidence desc, _key asc;
