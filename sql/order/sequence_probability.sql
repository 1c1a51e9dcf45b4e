-- The share of documents in which the terms occur in this order (Rubens et al., Eq. 3).
--
-- within   as in df; the share is then of those documents
-- Example  select sequence_probability(['egg', 'larva', 'pupa']);
create or replace macro sequence_probability(query_terms, max_gap := null, within := null) as (
    _osql.sequence_count(_osql.checked('{build_id}', query_terms), max_gap, within)
    / nullif(_osql.n_documents(within), 0)
);
