-- The value of a Roman numeral up to 39, perhaps with a letter after it (IIa); else null.
create or replace macro _osql.roman(numeral) as case
    when
        regexp_full_match(numeral, 'x{0,3}(ix|iv|v?i{0,3})[abc]?') and numeral[1] in ('i', 'v', 'x')
        then
            list_sum([
                case _letter
                    when 'x' then 10 when 'v' then 5 when 'i' then 1
                    else (ascii(_letter) - 96) / 10
                end
                for _letter in string_split(numeral, '')
            ]) - 2 * regexp_matches(numeral, 'i[vx]')::integer
end;
