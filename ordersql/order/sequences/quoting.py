"""Fetches the text of listings, and from it each item's own spelling."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import NamedTuple

from ordersql.order.result import Quotation
from ordersql.order.sequences.tokens import Item, Listing
from ordersql.store.database import Database
from ordersql.support.resources import sql_text

_CONTEXT = 8  # tokens on either side of a list in prose


class Quoted(NamedTuple):
    spellings: dict[str, str]  # by the items' keys
    quotation: Quotation


def quote(database: Database, listings: Sequence[Listing]) -> list[Quoted]:
    stretches = sorted({stretch for listing in listings for stretch in _stretches(listing)})
    rows = database.rows(sql_text("queries/excerpts"), [stretches]).values
    excerpts = {tuple(row[:3]): Quotation(*row[3:]) for row in rows}
    return [_quoted(listing, [excerpts[s] for s in _stretches(listing)]) for listing in listings]


def _stretches(listing: Listing) -> list[tuple[int, int, int]]:
    places = [(listing.doc, item.start, item.start + len(item.words)) for item in listing.items]
    if listing.kind in ("prose", "chain", "run"):
        return [(listing.doc, places[0][1] - _CONTEXT, places[-1][2] + _CONTEXT)]
    return places


def _quoted(listing: Listing, excerpts: list[Quotation]) -> Quoted:
    texts = [excerpt.text for excerpt in excerpts]
    around = texts if len(texts) > 1 else texts * len(listing.items)
    spellings = {
        item.key: _spelling(item, text) for item, text in zip(listing.items, around, strict=True)
    }
    return Quoted(spellings, excerpts[0]._replace(text=" | ".join(texts)))


def _spelling(item: Item, text: str) -> str:
    """Tokens keep neither case nor hyphens. If folding has changed more, they stand as they are."""
    pattern = r"[\s\-‐–]*".join(re.escape(word).replace("'", "['’]") for word in item.words)
    found = re.search(rf"(?<!\w){pattern}(?!\w)|$", text, re.IGNORECASE)
    return (found and found[0]) or " ".join(item.words)
