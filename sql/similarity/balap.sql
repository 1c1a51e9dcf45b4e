-- The geometric mean of lin and ap, for u → v.
--
-- u, v     the narrow term and the broad one, as constants or columns
-- Returns  a number from 0 to 1; null if either term is unknown
-- Source   Kotlerman et al. 2009
-- Example  select balap('juice', 'food');
create or replace macro balap(u, v) as (
    select _score.balap from _osql.typed_measures(_osql.checked('{build_id}', u), v) as _score
);
