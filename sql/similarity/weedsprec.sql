-- The share of u's weight that lies in features of v.
--
-- u, v     the narrow term and the broad one, as constants or columns
-- Returns  a number from 0 to 1; null if either term is unknown
-- Source   Weeds and Weir 2003
-- Example  select weedsprec('juice', 'food');
create or replace macro weedsprec(u, v) as (
    select _score.weedsprec from _osql.typed_measures(_osql.checked('{build_id}', u), v) as _score
);
