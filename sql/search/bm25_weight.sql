-- idf × tf / (tf + k1 (1 − b + b × length)), where length is relative to the mean.
create or replace macro _osql.bm25_weight(n_times, n_holding, n_all, relative_length) as
ln(1 + (n_all - n_holding + 0.5) / (n_holding + 0.5))
* n_times / (n_times + 1.2 * (0.25 + 0.75 * relative_length));
