-- The geometric mean of lin and weedsprec, for u → v.
--
-- u, v     the narrow term and the broad one, as constants or columns
-- Returns  a number from 0 to 1; null if either term is unknown
-- Source   Szpektor and Dagan 2008
-- Example  select balprec('juice', 'food');
create or replace macro balprec(u, v) as (
    select _score.balprec from _osql.typed_measures(_osql.checked('{build_id}', u), v) as _score
);
