"""The seeds of an export, from a list or a file."""

from __future__ import annotations

import os
from collections.abc import Container, Iterable, Sequence

from ordersql.expansion.expand import seed_list
from ordersql.expansion.lookup import Term, find_terms, require_terms
from ordersql.store.database import Database
from ordersql.support.progress import notify
from ordersql.support.wording import listed

Seeds = str | os.PathLike[str] | Iterable[str]


def typed_seeds(seeds: Seeds, encoding: str | None) -> list[str]:
    """A `Path` is a file of seeds; a string is one seed."""
    if isinstance(seeds, os.PathLike):
        from ordersql.read.terms import read_terms

        seeds = read_terms(os.fspath(seeds), encoding=encoding)
    return list(dict.fromkeys(seed_list(seeds)))


def known_seeds(
    database: Database, typed: Sequence[str], exempt: Container[str] = ()
) -> dict[str, Term]:
    """Each seed as typed, with its term.

    Unknown seeds that are not `exempt` are named and left out, unless they are all there is.
    """
    found = find_terms(database, typed)
    unknown = [text for text in typed if text not in found and text not in exempt]
    if len(unknown) == len(typed):
        require_terms(database, typed)
    if unknown:
        notify(f"Left out, as not terms of this corpus: {listed(unknown, most=100)}.")
    return {text: found[text] for text in typed if text in found}
