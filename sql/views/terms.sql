-- The terms that can be scored and expanded, with their counts and the sizes of their vectors.
create or replace view terms as
select
    term,
    count,
    n_features
from _osql.terms;
