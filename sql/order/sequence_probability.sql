-- The share of documents in which the terms occur in this order (Rubens et al., Eq. 3).
--
-- Example  select sequence_probability(['egg', 'larva', 'pupa']);
create or replace macro sequence_probability(query_terms, max_gap := null) as _osql.share(
    _osql.sequence_count(_osql.checked('{build_id}', query_terms), max_gap)
);
