-- |D|: the number of documents, or of those in the table named `within`.
create or replace macro _osql.n_documents(within) as (
    select _meta.n_documents from _osql.meta as _meta
    where within is null
    union all
    select count(*) from _osql.chosen_documents(within)
    having within is not null
);
