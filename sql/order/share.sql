-- A number of documents as a share of the corpus.
create or replace macro _osql.share(how_many) as (
    how_many / (select nullif(_meta.n_documents, 0) from _osql.meta as _meta)
);
