-- The keys in the `document` column of the table named `within`; no rows if that is null.
create or replace macro _osql.chosen_documents(within) as table (
    select distinct _chosen.document as _doc
    from query_table(coalesce(within::varchar, '_osql.no_documents')) as _chosen
);
