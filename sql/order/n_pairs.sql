-- The number of pairs among so many terms.
create or replace macro _osql.n_pairs(n_terms) as n_terms * (n_terms - 1) // 2;
