-- A tied group is as likely to be in any of its orders, so each tied link halves the ceiling.
create or replace macro _osql.capped(confidence, n_ties) as least(confidence, 0.5 ** n_ties);
