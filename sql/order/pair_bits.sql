-- For up to 7 terms numbered from 1: a bit for each pair (a, b) that a list has with a before b,
-- at most `reach` places apart.
create or replace macro _osql.pair_bits(numbers, reach) as list_bit_or(flatten([
    [1::bigint << (7 * _one + _other) for _other in list_slice(numbers, _at + 1, _at + reach)]
    for _one, _at in numbers
]));
