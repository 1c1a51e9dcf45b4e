-- The bit that stands for a kind of run if `holds`, else 0. A set of kinds is then one integer.
create or replace macro _osql.kind_bit(kind_name, holds) as case
    when holds then 1 << list_position(_osql.run_kinds(), kind_name) else 0
end;
