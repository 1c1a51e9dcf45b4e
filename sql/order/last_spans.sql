-- The spans of the last step that end a match of all the steps; nulls or none if there is no match.
--
-- Each step keeps the spans that continue the sequence. With any gap, the earliest is enough.
-- SQLFluff cannot parse a lambda with two parameters, so this file holds nothing else.
create or replace macro _osql.last_spans(steps, any_gap, most_tokens) as case  -- noqa: PRS
    when any_gap
        then list_reduce(
            list_prepend([0::bigint], steps),
            lambda _done, _next: [list_aggregate(
                [_span for _span in _next if (_span >> 32) >= (_done[1] & 4294967295)], 'min'
            )]
        )
    else list_reduce(
        [list_sort(_step) for _step in steps],
        lambda _done, _next: _osql.follow(_done, _next, most_tokens)
    )
end;
