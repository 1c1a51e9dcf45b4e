-- |D|: the number of documents, or of those in the table named `within`.
create or replace macro _osql.n_documents(within) as case
    when within is null then (select _meta.n_documents from _osql.meta as _meta)
    else (select count(distinct _doc) from _osql.chosen_documents(within))
end;
