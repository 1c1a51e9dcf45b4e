-- How many of a seed's nearest terms by LIN a balanced measure ranks: Kotlerman et al. 2009,
-- section 3.1.
create or replace macro _osql.n_nearest() as 1000;
