insert into _osql.shares
select
    narrow.term_id as narrow_id,
    broad.term_id as broad_id,
    found_shares.share
from found_shares
inner join profiled as narrow on found_shares.narrow = narrow.place
inner join profiled as broad on found_shares.broad = broad.place
where narrow.place <> broad.place
order by narrow_id, broad_id;
