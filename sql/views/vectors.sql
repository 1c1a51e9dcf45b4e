-- Every term's features, with count, weight (positive pointwise mutual information) and rank.
create or replace view vectors as
select
    _term.term,
    _feature.feature,
    _vector.count,
    _vector.weight,
    _vector.rank
from _osql.vectors as _vector
inner join _osql.terms as _term on _vector.term_id = _term.term_id
inner join _osql.features as _feature on _vector.feature_id = _feature.feature_id;
