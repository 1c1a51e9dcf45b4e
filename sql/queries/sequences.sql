-- The listings whose score as an ordered set is at least $1. An event log's path is sure.
with signals as (select * from _osql.listing_signals('_listings')),

weights as (select * from _osql.listing_weights())

select
    _listing,
    _keys,
    _confidence,
    _support
from _osql.weighed_signals('signals', 'weights')
where _confidence >= $1

union all

select
    _listing,
    _keys,
    1 as _confidence,
    _n_pages as _support
from _osql.main_path('_listings')
order by _confidence desc, _listing asc;
