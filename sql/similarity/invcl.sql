-- Inclusion of u in v, together with the lack of inclusion of v in u.
--
-- u, v     the narrow term and the broad one, as constants or columns
-- Returns  a number from 0 to 1; null if either term is unknown
-- Source   Lenci and Benotto 2012
-- Example  select invcl('juice', 'food');
create or replace macro invcl(u, v) as (
    select _score.invcl from _osql.typed_measures(_osql.checked('{build_id}', u), v) as _score
);
