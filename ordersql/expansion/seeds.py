"""The seeds of an export, from a list or a file."""

from __future__ import annotations

import os
from collections.abc import Iterable

from ordersql.expansion.expand import seed_list
from ordersql.expansion.lookup import Term, find_terms, require_terms
from ordersql.store.database import Database
from ordersql.support.progress import notify
from ordersql.support.wording import listed

Seeds = str | os.PathLike[str] | Iterable[str]


def known_seeds(database: Database, seeds: Seeds, encoding: str | None) -> dict[str, Term]:
    """Each seed as typed, with its term. A `Path` is a file of seeds; a string is one seed.

    Unknown seeds are named and left out, unless they are all there is.
    """
    if isinstance(seeds, os.PathLike):
        from ordersql.read.terms import read_terms

        seeds = read_terms(os.fspath(seeds), encoding=encoding)
    typed = list(dict.fromkeys(seed_list(seeds)))
    found = find_terms(database, typed)
    if not found:
        require_terms(database, typed)
    if unknown := [text for text in typed if text not in found]:
        notify(f"Left out, as not terms of this corpus: {listed(unknown, most=100)}.")
    return {text: found[text] for text in typed if text in found}
