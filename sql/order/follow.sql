-- The `next_spans` that start at most `most_tokens` after one of the `spans` stops.
--
-- Both lists are sorted, and a span is start * 2^32 + stop. In the merge of stops and starts, the
-- k-th start at place i has i - k stops before it. The last of those is the nearest.
create or replace macro _osql.follow(spans, next_spans, most_tokens) as list_filter(
    [
        case
            when (next_spans[_k] >> 32) - (spans[_place - _k] & 4294967295) <= most_tokens
                then next_spans[_k]
        end
        for _place, _k in [
            _i for _from, _i in list_grade_up(
                [_span & 4294967295 for _span in spans] || [_span >> 32 for _span in next_spans]
            ) if _from > len(spans)
        ]
    ],
    lambda _kept: _kept is not null
);
