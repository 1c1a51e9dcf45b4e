-- Symmetric similarity: the cosine of the two terms' weight vectors.
--
-- u, v     the narrow term and the broad one, as constants or columns
-- Returns  a number from 0 to 1; null if either term is unknown
-- Example  select cosine('juice', 'food');
create or replace macro cosine(u, v) as (
    select _score.cosine from _osql.typed_measures(_osql.checked('{build_id}', u), v) as _score
);
