-- The log odds that an order faces the right way, from how much more it earns than its reverse.
create or replace macro _osql.lean(margin, n_terms) as margin / sqrt(n_terms - 1);
