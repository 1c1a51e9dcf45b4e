-- Picks one inclusion measure by name. With a constant name, the others are never computed.
create or replace macro _osql.chosen(measure_table, measure_name) as table (
    select
        narrow_id,
        broad_id,
        case measure_name
            when 'lin' then lin
            when 'weedsprec' then weedsprec
            when 'balprec' then balprec
            when 'ap' then ap
            when 'balap' then balap
            when 'apinc' then apinc
            when 'balapinc' then balapinc
            when 'cosine' then cosine
            when 'clarkede' then clarkede
            when 'invcl' then invcl
        end as score
    from query_table(measure_table)
);
