"""Lists the best-supported sequences of a whole corpus."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import Any

from ordersql.order.sequences.listings import read_listings
from ordersql.order.sequences.quoting import quote
from ordersql.order.sequences.tokens import Listing
from ordersql.store.database import Database
from ordersql.store.filters import restrict
from ordersql.support.progress import notify
from ordersql.support.resources import sql_text
from ordersql.support.rows import Rows

COLUMNS = ["order", "score", "support", "kind", "id", "heading", "quotation"]
_MOST_TOKENS = 4_000_000  # Python reads every list in these
_LEAST_SCORE = 0.08


def discover(database: Database, where: Sequence[str], top: int) -> Rows:
    within = restrict(database, where)
    if not within and database.meta.n_tokens > _MOST_TOKENS:
        notify(f"Reading a fixed sample of {_MOST_TOKENS:,} tokens. Choose others with --where.")
    listings = corpus_listings(database, within)
    best = list(
        islice(
            _distinct(database.rows(sql_text("queries/sequences"), [_LEAST_SCORE]).values),
            min(top, len(listings)),
        )
    )
    rows = []
    for (number, keys, score, support), (spellings, quotation) in zip(
        best, quote(database, [listings[row[0]] for row in best]), strict=True
    ):
        cut_short = {item.key for item in listings[number].items if item.doubtful}
        is_list = listings[number].kind not in ("prose", "chain")
        order = [spellings.get(key, key) + "…" * (is_list and key in cut_short) for key in keys]
        about = (listings[number].kind, quotation.id, quotation.heading, quotation.text)
        rows.append((order, float(score), max(1, round(support)), *about))
    return Rows(COLUMNS, list(rows))


def corpus_listings(database: Database, within: str | None) -> list[Listing]:
    stretches = database.rows("from _osql.corpus_lists($1, $2)", [within, _MOST_TOKENS]).values
    return read_listings(database, stretches, (), by_lemma=False)


def _distinct(rows: Iterable[Sequence[Any]]) -> Iterator[Sequence[Any]]:
    """A listing that shares half of its items with a better one is the same sequence."""
    shown: list[set[str]] = []
    for row in rows:
        keys = set(row[1])
        if all(2 * len(keys & other) < min(len(keys), len(other)) for other in shown):
            shown.append(keys)
            yield row
