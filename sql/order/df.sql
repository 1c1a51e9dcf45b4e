-- The number of documents in which the terms occur in this order (Rubens et al., Eq. 2).
--
-- query_terms  words or phrases, matched as typed apart from case; they may repeat
-- max_gap      the most tokens allowed between neighbours; null allows any number
-- within       the name of a table or CTE whose column `document` lists the documents to read
-- Returns      0 if a term is unknown, null if a term is null
-- Example      select df(['egg', 'larva', 'pupa']);
create or replace macro df(query_terms, max_gap := null, within := null) as _osql.sequence_count(
    _osql.checked('{build_id}', query_terms), max_gap, within
);
