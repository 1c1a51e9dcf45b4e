-- The log odds of a chance, kept within about ±7: the models are not that sure of anything.
create or replace macro _osql.log_odds(probability) as 2 * atanh(
    least(greatest(2 * probability - 1, -0.998), 0.998)
);
