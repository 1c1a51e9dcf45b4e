-- Inclusion of u's features in v's, weighted by their ranks in both vectors.
--
-- u, v     the narrow term and the broad one, as constants or columns
-- Returns  a number from 0 to 1; null if either term is unknown
-- Source   Kotlerman et al. 2009
-- Example  select apinc('juice', 'food');
create or replace macro apinc(u, v) as (
    select _score.apinc from _osql.typed_measures(_osql.checked('{build_id}', u), v) as _score
);
