-- How strongly u implies v, from patterns such as "v such as u" together with feature inclusion.
--
-- u, v     the narrow term and the broad one, as constants or columns
-- Returns  a number from 0 to 1; null if either term is unknown;
--          balapinc if no pattern matches anywhere in the corpus
-- Example  select hybrid('juice', 'food');
create or replace macro hybrid(u, v) as (
    with _measured as (
        select * from _osql.typed_measures(_osql.checked('{build_id}', u), v)
    )

    select _score.hybrid from _osql.with_hybrid('_measured') as _score
);
