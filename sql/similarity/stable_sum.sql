-- A sum that does not depend on the order of its rows, and so not on the number of threads.
--
-- Adds in fixed point, in steps of 2^-48; each addend must be below 2^15.
create or replace macro _osql.stable_sum(addend) as (
    sum((addend * 281474976710656::double)::bigint)::double / 281474976710656::double
);
