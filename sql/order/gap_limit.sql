-- `max_gap` as a number: no limit is a gap longer than any document.
create or replace macro _osql.gap_limit(most_tokens) as case
    when most_tokens::double < 0 then error('ordersql: max_gap must be 0 or more.')
    else least(floor(most_tokens::double), 2147483646)::integer
end;
