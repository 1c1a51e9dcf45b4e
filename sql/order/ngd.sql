-- The normalised Google distance between two terms (Rubens et al., Eq. 7); 0 is nearest.
--
-- within   as in df
-- Returns  null if the terms share no document, or if both are in every document
-- Example  select ngd('egg', 'larva');
create or replace macro ngd(one_term, other_term, within := null) as (
    select _distance._ngd
    from _osql.distances([_osql.checked('{build_id}', one_term), other_term], within) as _distance
);
