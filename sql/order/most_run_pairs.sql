-- The most pairs of terms that the runs of a score may hold: a search checks each for each order.
create or replace macro _osql.most_run_pairs() as 200000;
