-- Written by `ordersql thesaurus`; every load empties it.
create table _osql.thesaurus (
    measure varchar,
    broad varchar,
    narrow varchar,
    score double,
    rank integer
);
