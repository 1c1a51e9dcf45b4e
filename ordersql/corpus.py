"""The Python API: a corpus, and the three ways to get one."""

from __future__ import annotations

from pathlib import Path
from typing import Any, Self

import duckdb

from ordersql.api.expansion import ExpansionMethods
from ordersql.api.export import ExportMethods
from ordersql.api.order import OrderMethods
from ordersql.errors import InputError
from ordersql.store.database import Database, PathLike, database_path
from ordersql.store.engine import Parameters, translate
from ordersql.store.info import Info, describe
from ordersql.support.arguments import checked


@checked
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


@checked
def load(
    data: Any,
    db: PathLike | None = None,
    *,
    append: bool = False,
    replace: bool = False,
    text_column: str | None = None,
    id_column: str | None = None,
    split: str | None = None,
    encoding: str | None = None,
    language: str | None = None,
    parser: PathLike | None = None,
    features: str | None = None,
    counts: bool = False,
    min_term_count: int | None = None,
    min_feature_count: int | None = None,
    memory_limit: str | None = None,
    workers: int | None = None,
    cluster: Any = None,
) -> Corpus:
    """Load text into a database file, and return it opened.

    `data` is a path, a list of paths, a DataFrame, a Series or an iterable of strings. The
    options are those of `ordersql load`; one left as None takes its default or, with `append`,
    the file's own setting. `cluster` is a Dask scheduler's address or a `distributed.Client`.
    """
    from ordersql.jobs.memory import budget
    from ordersql.loader.build import Job, Mode, build

    if append and replace:
        raise InputError("Give --append or --replace, not both.")
    if counts and features:
        raise InputError("--counts brings its own features, so it cannot go with --features.")
    requested = {
        "features": "counts" if counts else features,
        "language": language,
        "parser": str(parser) if parser else None,
        "min_term_count": min_term_count,
        "min_feature_count": min_feature_count,
        "split": split,
        "text_column": text_column,
        "id_column": id_column,
    }
    mode: Mode = "append" if append else "replace" if replace else "create"
    path = database_path(db)
    build(Job(path, data, mode, requested, encoding, budget(memory_limit), workers, cluster))
    return Corpus(path)


@checked
def refresh(
    db: PathLike | None = None,
    *,
    features: str | None = None,
    language: str | None = None,
    min_term_count: int | None = None,
    min_feature_count: int | None = None,
    memory_limit: str | None = None,
    workers: int | None = None,
    cluster: Any = None,
) -> Corpus:
    """Rebuild a database from the tokens and parses that it stores, and return it opened.

    This writes the current macros into it, and applies new thresholds, features or patterns.
    It needs no source file, and tokenises and parses nothing.
    """
    from ordersql.jobs.memory import budget
    from ordersql.loader.build import Job, build

    requested = {
        "features": features,
        "language": language,
        "min_term_count": min_term_count,
        "min_feature_count": min_feature_count,
    }
    path = database_path(db)
    if not path.exists():
        Database(path)  # raises, with the next step
    build(Job(path, None, "refresh", requested, None, budget(memory_limit), workers, cluster))
    return Corpus(path)
