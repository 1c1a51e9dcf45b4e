"""Has SQL read a query's labels, which gives signals of their own and spellings to look for."""

from __future__ import annotations

from ordersql.order.query import Query
from ordersql.support.progress import notify
from ordersql.support.wording import listed

_NO_CELLS = "select '' as _signal, '' as _scope, [0] as _terms, 0::double as _value where false"


def read_labels(query: Query) -> None:
    """Fills this thread's table `_label_cells`, and sets the query's spellings."""
    database, has_text = query.database, bool(query.database.meta.n_tokens)
    ((may_speak, may_abbreviate),) = database.rows("from _osql.outline($1)", [query.terms]).values
    found = []
    if may_speak:
        database.run("create or replace temp table _labels as from _osql.labels($1)", [query.terms])
        if has_text:
            found += database.rows("from _osql.spellings('_labels', $1)", [query.within]).values
    cells = "from _osql.label_cells('_labels')" if may_speak else _NO_CELLS
    database.run(f"create or replace temp table _label_cells as {cells}")
    if may_abbreviate and has_text:
        long = database.rows("from _osql.abbreviations($1, $2)", [query.terms, query.within]).values
        if long:
            notify(f"Reading the terms as {listed([word for _, word in sorted(long)], most=12)}.")
        found += long
    for term, spelling in found:
        query.spellings[term - 1] = spelling
