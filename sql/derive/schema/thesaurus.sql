-- Written by `ordersql thesaurus`; every load empties it.
create or replace table _osql.thesaurus (
    seed varchar,
    term varchar,
    score double,
    rank integer,
    measure varchar
);
