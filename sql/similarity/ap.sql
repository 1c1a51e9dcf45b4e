-- Average precision of u's ranked features, with those of v as the relevant ones.
--
-- u, v     the narrow term and the broad one, as constants or columns
-- Returns  a number from 0 to 1; null if either term is unknown
-- Source   Kotlerman et al. 2009
-- Example  select ap('juice', 'food');
create or replace macro ap(u, v) as (
    select _score.ap from _osql.typed_measures(_osql.checked('{build_id}', u), v) as _score
);
