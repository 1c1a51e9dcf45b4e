"""Turns a user's filters into the table of documents that the macros take as `within`."""

from __future__ import annotations

from collections.abc import Sequence

from ordersql.errors import NoEvidenceError
from ordersql.store.database import Database
from ordersql.store.terms import check_term
from ordersql.support.wording import listed


def restrict(database: Database, filters: Sequence[str]) -> str | None:
    """The name of a table that this thread sees until its next call; None without filters."""
    if not filters:
        return None
    texts = [check_term(text, "filter") for text in filters]
    statement = "create or replace temp table _within as from _osql.matching_documents(?)"
    if not database.value(statement, [texts]):
        raise NoEvidenceError(
            f"No document matches {listed(texts)}. To see the values, run: "
            'ordersql sql "select id, source, metadata from documents limit 5"'
        )
    return "_within"
