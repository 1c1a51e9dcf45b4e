-- One row for an order found by counting documents: its links' strengths, and the inputs of its
-- confidence and direction by name.
--
-- The lists hold df(a, b) and df(b, a) for each a before b, starting with the `n_links` neighbours.
create or replace macro _osql.count_inputs(forward_dfs, backward_dfs, n_links) as table (
    with _pairs as (
        select [
            (_df[1] + 1) / (_df[1] + _df[2] + 2) for _df in list_zip(forward_dfs, backward_dfs)
        ] as _every
    ),

    _links as (
        select
            list_slice(_every, 1, n_links) as _strengths,
            list_avg(_every) as _mean
        from _pairs
    )

    select
        _strengths,
        map {
            'base': 1,
            'all links': _osql.log_odds(greatest(
                list_product(_strengths), list_product([1 - _link for _link in _strengths])
            )),
            'all pairs': _osql.log_odds(_mean)
        } as _inputs
    from _links
);
