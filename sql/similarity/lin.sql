-- Symmetric similarity: the share of both terms' weight that lies in shared features.
--
-- u, v     the narrow term and the broad one, as constants or columns
-- Returns  a number from 0 to 1; null if either term is unknown
-- Source   Lin 1998
-- Example  select lin('juice', 'food');
create or replace macro lin(u, v) as (
    select _score.lin from _osql.typed_measures(_osql.checked('{build_id}', u), v) as _score
);
