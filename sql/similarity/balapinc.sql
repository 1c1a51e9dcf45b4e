-- How strongly u implies v: the geometric mean of lin and apinc.
--
-- u, v     the narrow term and the broad one, as constants or columns
-- Returns  a number from 0 to 1; null if either term is unknown
-- Source   Kotlerman et al. 2009
-- Example  select balapinc('juice', 'food');
create or replace macro balapinc(u, v) as (
    select _score.balapinc from _osql.typed_measures(_osql.checked('{build_id}', u), v) as _score
);
