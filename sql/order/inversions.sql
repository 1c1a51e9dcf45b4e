-- How many pairs of a list have the larger number first.
create or replace macro _osql.inversions(numbers) as list_sum([
    len([_later for _later in list_slice(numbers, _index + 1, -1) if _later < _number])
    for _number, _index in numbers
]);
