-- The expansions that `ordersql thesaurus` has stored: each `term` implies its `seed`.
create or replace view thesaurus as
select * from _osql.thesaurus;
