-- One row with every measure of u → v.
--
-- Returns  narrow, broad and a column for each measure, which is null if a term is unknown
-- Example  from similarity('juice', 'food');
create or replace macro similarity(u, v) as table (
    with _given_terms as (
        select
            _osql.checked('{build_id}', u) as _first_term,
            v as _second_term
    ),

    _given_pair as materialized (
        select
            _first_term as narrow,
            _second_term as broad
        from _given_terms
    )

    select * from _osql.table_measures('_given_pair')
);
