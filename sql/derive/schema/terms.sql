-- The terms that passed the thresholds, in order of term_id.
create or replace table _osql.terms (
    term_id integer,
    term varchar,
    count double,  -- occurrences in the text; with ready-made counts, their sum
    n_features integer,  -- |FV|, which may be 0
    weight_sum double,
    weight_norm double
);

-- Ids follow the text's order, so they break ties as the text would.
create or replace table _osql.features (feature_id integer, feature varchar);
