-- The logistic function, in a form that cannot overflow.
create or replace macro _osql.chance(log_odds) as (1 + tanh(log_odds / 2)) / 2;
