-- The share of u's weight that v's weights cover, feature by feature.
--
-- u, v     the narrow term and the broad one, as constants or columns
-- Returns  a number from 0 to 1; null if either term is unknown
-- Source   Clarke 2009
-- Example  select clarkede('juice', 'food');
create or replace macro clarkede(u, v) as (
    select _score.clarkede from _osql.typed_measures(_osql.checked('{build_id}', u), v) as _score
);
