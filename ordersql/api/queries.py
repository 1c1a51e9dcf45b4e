"""An open corpus with all its methods but `sql`, which takes a second DuckDB instance."""

from __future__ import annotations

from pathlib import Path
from typing import Self

from ordersql.api.expansion import ExpansionMethods
from ordersql.api.export import ExportMethods
from ordersql.api.opening import open_database, upgrade
from ordersql.api.order import OrderMethods
from ordersql.api.search import SearchMethods
from ordersql.api.sequences import SequenceMethods
from ordersql.store.database import PathLike
from ordersql.store.info import Info, describe


class Queries(OrderMethods, SequenceMethods, SearchMethods, ExpansionMethods, ExportMethods):
    def __init__(self, db: PathLike | None = None) -> None:
        self._database = open_database(db)

    @property
    def path(self) -> Path:
        return self._database.origin

    def info(self) -> Info:
        """The corpus's sizes and settings, and its macros and views with their help."""
        return describe(self._database)

    def _prepare_to_write(self) -> None:
        if self._database.path != self.path:
            upgrade(self.path)
            self._database.close()
            self._database = open_database(self.path)

    def close(self) -> None:
        self._database.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()
