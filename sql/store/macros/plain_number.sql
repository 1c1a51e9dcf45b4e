-- A text as a number, with a decimal point or comma. 1,234 could be either, so it is null.
create or replace macro _osql.plain_number(spelled) as try_cast(
    replace(
        regexp_extract(spelled, '^[-+]?(\d*\.?\d+\.?([eE][-+]?\d+)?|\d+,(\d\d?|\d{4,}))$'), ',', '.'
    ) as double
);
