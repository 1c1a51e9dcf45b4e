-- The chance of each line, from the lists of their scores one way ($1) and the other ($2).
with lines as (
    select
        generate_subscripts($1::double[], 1) as line,
        unnest($1::double[]) as _forward,
        unnest($2::double[]) as _backward
)

select _chance from _osql.line_chances('lines')
order by line;
