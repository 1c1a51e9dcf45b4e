-- The cells of the labels and of the text together, for terms and keys from `numbered_terms`.
--
-- ordersql/order/labels.py takes the same steps, less those that `outline` shows to be needless.
create or replace macro _osql.all_cells(request_table, within) as table (
    with _read as materialized (
        select * from _osql.labels((select _texts from query_table(request_table)))
    ),

    _spelled as materialized (
        select list(coalesce(_long._word, _short._spelling) order by _short._term) as _spellings
        from _osql.spellings('_read', within) as _short
        left join
            _osql.abbreviations((select _texts from query_table(request_table)), within) as _long
            on _short._term = _long._term
    )

    select * from
        _osql.order_cells(
            (select _spellings from _spelled),
            (select _keys from query_table(request_table)),
            within
        )
    union all
    select * from _osql.label_cells('_read')
);
