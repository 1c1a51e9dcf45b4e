"""Ordering for those who have loaded no text."""

from __future__ import annotations

import threading
from collections.abc import Iterable
from contextlib import ExitStack
from typing import Any

from ordersql.api.order import Order
from ordersql.api.queries import Queries
from ordersql.errors import NoEvidenceError
from ordersql.store.blank import HOW_TO_GET_TEXT, BlankDatabase, has_no_corpus
from ordersql.store.database import PathLike


class _LabelsOnly(Queries):
    def __init__(self) -> None:
        self._database = BlankDatabase()

    def order(self, terms: Iterable[str], method: str = "runs", **options: Any) -> Order:
        if method != "runs" or options.get("where"):
            raise NoEvidenceError(f"This needs text, and there is no corpus. {HOW_TO_GET_TEXT}")
        return super().order(terms, method, **options)


def open_for_ordering(db: PathLike | None) -> Queries:
    """The corpus; or a blank one, if none is named and the default is not there."""
    return _LabelsOnly() if has_no_corpus(db) else Queries(db)


class CorpusOnDemand(ExitStack):
    """Opened by the first question, so that a table of numbers costs nothing."""

    def __init__(self, db: PathLike | None) -> None:
        super().__init__()
        self._db, self._lock = db, threading.Lock()
        self._corpus: Queries | None = None
        if db:
            self._opened()  # a mistake in the name shows at once

    def _opened(self) -> Queries:
        with self._lock:
            self._corpus = self._corpus or self.enter_context(open_for_ordering(self._db))
            return self._corpus

    def order(self, terms: list[str]) -> Order:
        return self._opened().order(terms)

    def non_answers(self, labels: list[str]) -> list[str]:
        query = "select distinct _place from _osql.non_answers($1) order by _place"
        places = self._opened()._database.rows(query, [labels]).values
        return [labels[place - 1] for (place,) in places]
