-- The `next_starts` that come at most `most_tokens` after one of the `stops`. Both are sorted.
--
-- In the merge of the two lists, the k-th start at place i has i - k stops before it. The last of
-- those is the nearest, so one pass decides every start.
create or replace macro _osql.follow(stops, next_starts, most_tokens) as list_filter(
    [
        if(
            _place > _k and next_starts[_k] - stops[_place - _k] <= most_tokens,
            next_starts[_k],
            null
        )
        for _place, _k in [
            _i for _from, _i in list_grade_up(stops || next_starts) if _from > len(stops)
        ]
    ],
    lambda _kept: _kept is not null
);
