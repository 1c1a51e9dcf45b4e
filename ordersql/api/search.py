"""The methods of a Corpus that search its documents."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from ordersql.api.order import filters_of
from ordersql.search.search import search
from ordersql.store.database import Database, PathLike

if TYPE_CHECKING:
    import pandas as pd

    from ordersql.read.tables import TableLike


class SearchMethods:
    _database: Database

    def search(
        self,
        query: str,
        top: int = 10,
        expand: bool = True,
        *,
        where: str | Sequence[str] | None = None,
    ) -> pd.DataFrame:
        """The documents that best match a query: id, document, score, snippet.

        A document must hold each phrase in double quotes. `frame.attrs["added"]` lists the terms
        that expansion added, each with its weight and the reason.
        """
        found = search(self._database, query, top, expand, filters_of(where))
        frame = found.documents.frame()
        frame.attrs["added"] = found.added.records()
        return frame

    def evaluate_retrieval(
        self,
        queries: TableLike,
        qrels: TableLike,
        *,
        synonyms: PathLike | None = None,
        details: bool = False,
        encoding: str | None = None,
    ) -> pd.DataFrame:
        """Score plain and expanded search, and a synonym file, on judged queries: a row each.

        With `details`, a row for each search and query.
        """
        from ordersql.evaluate.judged import evaluate_retrieval

        return evaluate_retrieval(
            self._database, queries, qrels, synonyms, details, encoding
        ).frame()
