-- How a cell compares with a filter's value: -1, 0 or 1, or null if the two are of other kinds.
--
-- Numbers compare as numbers and ISO dates as times, to the precision of the value: all of 2020
-- equals 2020. A code such as 007 equals only itself. Anything else compares as text.
create or replace macro _osql.comparison(cell, typed, is_equality) as case
    when cell = typed or lower(cell) = lower(typed) and lower(cell) in ('true', 'false') then 0
    when regexp_matches(cell, '^\d{4}-\d\d-\d\d') and regexp_full_match(typed, '\d{4}(-\d\d){0,2}')
        then case when starts_with(cell, typed) then 0 when cell < typed then -1 else 1 end
    when regexp_matches(typed, '^\d{4}-\d\d-\d\d')
        then sign(epoch(try_cast(cell as timestamptz)) - epoch(try_cast(typed as timestamptz)))
    when regexp_full_match(typed, '\d\d?:\d\d(:\d\d)?')
        then sign(epoch(try_cast(cell as time)) - epoch(try_cast(typed as time)))
    when is_equality and regexp_matches(cell || ' ' || typed, '(^| )[-+]?0\d|\d{16}|[a-zA-Z_]')
        then 1
    when _osql.plain_number(typed) is not null
        then sign(_osql.plain_number(cell) - _osql.plain_number(typed))
    when cell < typed then -1
    else 1
end;
