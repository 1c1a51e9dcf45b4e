-- One row with every measure of u → v.
--
-- Returns  narrow, broad and a column for each measure, which is null if a term is unknown
-- Example  from similarity('juice', 'food');
create or replace macro similarity(u, v) as table (
    with _given_pair as materialized (
        select
            _osql.checked('{build_id}', u) as narrow,
            v as broad
    )

    select * from _osql.table_measures('_given_pair')
);
