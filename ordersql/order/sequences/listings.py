"""Proposes the listings that SQL's stretches hold, and hands them back to be rated."""

from __future__ import annotations

import json
from collections.abc import Iterable, Sequence
from itertools import groupby, pairwise
from typing import Any

from ordersql.order.sequences.inline import Found, find_lists
from ordersql.order.sequences.structures import read_structure
from ordersql.order.sequences.tokens import Cues, Listing, Stretch
from ordersql.store.database import Database
from ordersql.support.resources import sql_text

_FEWEST_ITEMS = 3
_NEAR = 300  # tokens


def read_listings(
    database: Database,
    token_lists: Iterable[Sequence[Any]],
    seeds: Sequence[str],
    by_lemma: bool,
    further: Sequence[str] = (),
) -> list[Listing]:
    """Also fills this thread's table `_listings`, where `_listing` is the index in the result.

    With `seeds`, a listing must hold one of them, or two of the `further` members.
    """
    cues = Cues.of(database)
    # A slash parts items, unless a seed has one (HTTP/2), or there is no seed to rule out a path.
    if not seeds or any("/" in seed for seed in seeds):
        cues.conjunctions.discard("/")
    listings = []
    seen = set()
    inline: dict[tuple[int, int], Found] = {}  # stretches overlap
    for (number, kind, doc), rows in groupby(token_lists, lambda row: row[:3]):
        stretches = [
            Stretch(start, words.split(" "), (lemmas if by_lemma else words).split(" "), capitals)
            for *_, start, words, lemmas, capitals in rows
        ]
        if kind == "prose":
            for found in find_lists(doc, stretches[0], cues):
                inline.setdefault((doc, found.middle[0].start), found)
        elif number not in seen:
            seen.add(number)
            listings.append(read_structure(kind, doc, stretches, seeds, cues))
    known = {*seeds, *(item.key for found in inline.values() for item in found.middle)}
    listings += [found.resolved(known) for found in inline.values()]
    listings = [each for each in listings if _is_wanted(each, set(seeds), set(further))]
    listings += _joined(listings, set(seeds))
    records = [_row(number, listing) for number, listing in enumerate(listings)]
    database.run(sql_text("queries/store_listings"), [json.dumps(records)])
    return listings


def _is_wanted(listing: Listing, seeds: set[str], further: set[str]) -> bool:
    keys = {item.key for item in listing.items}
    return len(keys) >= _FEWEST_ITEMS and (
        not seeds or bool(keys & seeds) or len(keys & further) > 1
    )


def _joined(listings: list[Listing], seeds: set[str]) -> list[Listing]:
    """A sequence may be listed in parts that follow each other, with the seeds in two of them."""
    in_order = sorted(listings, key=lambda each: (each.doc, each.kind, each.items[0].start))
    joined = []
    for one, other in pairwise(in_order):
        here, there = (seeds & {item.key for item in each.items} for each in (one, other))
        gap = other.items[0].start - one.items[-1].start
        follows = one[:2] == other[:2] and one.kind != "prose" and 0 < gap < _NEAR
        if follows and here and there and not here & there:
            joined.append(Listing.of(one.kind, one.doc, one.items + other.items))
    return joined


def _row(number: int, listing: Listing) -> dict[str, Any]:
    return {
        "_listing": number,
        "_kind": listing.kind,
        "_doc": listing.doc,
        "_start": listing.items[0].start,
        "_stop": listing.items[-1].start + 1,
        "_keys": [item.key for item in listing.items],
        "_doubts": [item.doubtful for item in listing.items],
        "_capitals": [item.capital for item in listing.items],
    }
