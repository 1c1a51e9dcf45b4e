-- The log-likelihood of a run, `n_against` of whose pairs disagree with an order.
create or replace macro _osql.run_fit(n_against, run_length) as ln(
    exp(-1.5::double * n_against)  -- it follows the order
    + exp(-1.5::double * (_osql.n_pairs(run_length) - n_against))  -- or its reverse
    + 0.1::double ** least(run_length - 2, 300)  -- or is noise; a double ends near 1e-308
);
