"""An open corpus: the Python API."""

from __future__ import annotations

from pathlib import Path
from typing import Any, Self

import duckdb

from ordersql.database import Database, PathLike
from ordersql.engine import Parameters, translate
from ordersql.expansion.api import ExpansionMethods
from ordersql.export.api import ExportMethods
from ordersql.info import Info, describe
from ordersql.order.api import OrderMethods


class Corpus(OrderMethods, ExpansionMethods, ExportMethods):
    """A database file, open read-only. Close it, or use it in a `with` block."""

    def __init__(self, db: PathLike | None = None) -> None:
        self._database = Database(db)
        self._for_sql: Database | None = None

    @property
    def path(self) -> Path:
        return self._database.path

    def sql(
        self, query: str, parameters: Parameters | None = None, **frames: Any
    ) -> duckdb.DuckDBPyRelation:
        """Run your own SQL with the macros in scope; keyword arguments name data frames.

        Unlike the other methods, this can read and write any file that you can.
        """
        if self._for_sql is None:
            self._database.run("select 1")  # raises if the corpus is closed
            self._for_sql = Database(self.path, trusted=True)
        connection = self._for_sql.connection
        try:
            for name, frame in frames.items():
                connection.register(name, frame)
            return connection.sql(query, params=parameters)
        except duckdb.Error as error:
            raise translate(error, whole=True) from error

    def info(self) -> Info:
        """The corpus's sizes and settings, and its macros and views with their help."""
        return describe(self._database)

    def _close_sql_connection(self) -> None:
        if self._for_sql:
            self._for_sql.close()
            self._for_sql = None

    def close(self) -> None:
        self._database.close()
        self._close_sql_connection()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def __repr__(self) -> str:
        return f"<Corpus {self.path.name}: {self._database.meta.n_documents:,} documents>"

    def _repr_html_(self) -> str:
        return self.info()._repr_html_()


def connect(db: PathLike | None = None) -> Corpus:
    """Open a corpus read-only. The default is `$ORDERSQL_DB`, or else `corpus.duckdb`."""
    return Corpus(db)
