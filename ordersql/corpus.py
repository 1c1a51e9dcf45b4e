"""The Python API: a corpus, the three ways to get one, and what works without one."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any

import duckdb

from ordersql.api.no_corpus import open_for_ordering
from ordersql.api.queries import Queries
from ordersql.api.sql import run_sql
from ordersql.errors import DatabaseError, InputError
from ordersql.store.database import Database, PathLike, database_path
from ordersql.store.engine import Parameters
from ordersql.support.arguments import checked

if TYPE_CHECKING:
    import pandas as pd

    from ordersql.read.tables import TableLike


@checked
class Corpus(Queries):
    """A database file, open read-only. Close it, or use it in a `with` block.

    It goes on showing the corpus as it was when opened, and threads may share it.
    """

    def __init__(self, db: PathLike | None = None) -> None:
        self._for_sql: Database | None = None
        # Both instances open now: later, the path may lead to another corpus.
        while not self._for_sql:
            super().__init__(db)
            if not self._open_for_sql():
                super().close()

    def _open_for_sql(self) -> Database | None:
        """None if a load has replaced the file."""
        opened = Database(self._database.path, trusted=True)
        if opened.meta.build_id == self._database.meta.build_id:
            self._for_sql = opened
        else:
            opened.close()
        return self._for_sql

    def sql(
        self, query: str, parameters: Parameters | None = None, **frames: Any
    ) -> duckdb.DuckDBPyRelation:
        """Run your own SQL with the macros in scope; keyword arguments lend it data frames.

        Unlike the other methods, this can read and write any file that you can.
        """
        if not self._for_sql:
            self._database.run("select 1")  # raises if the corpus is closed
        if not (database := self._for_sql or self._open_for_sql()):
            raise DatabaseError(f"{self.path} was reloaded meanwhile. Connect again.")
        return run_sql(database, query, parameters, frames)

    def _close_for_sql(self) -> None:
        if self._for_sql:
            self._for_sql.close()
            self._for_sql = None

    def _prepare_to_write(self) -> None:
        self._close_for_sql()
        super()._prepare_to_write()

    def close(self) -> None:
        self._close_for_sql()
        super().close()

    def __repr__(self) -> str:
        return f"<Corpus {self.path.name}: {self._database.meta.n_documents:,} documents>"

    def _repr_html_(self) -> str:
        return self.info()._repr_html_()


def connect(db: PathLike | None = None) -> Corpus:
    """Open a corpus read-only. The default is `$ORDERSQL_DB`, or else `corpus.duckdb`."""
    return Corpus(db)


@checked
def load(
    data: Any = None,
    db: PathLike | None = None,
    *,
    texts: Any = None,
    append: bool = False,
    replace: bool = False,
    changed: str | None = None,
    text_column: str | None = None,
    id_column: str | None = None,
    keep: str | Sequence[str] | None = None,
    group_by: str | None = None,
    sort_by: str | None = None,
    exclude: str | Sequence[str] | None = None,
    max_words: int | str | None = None,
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

    `data` is a path, a list of paths, a DataFrame or a Series; strings to load go in `texts`. The
    options are those of `ordersql load`; one left as None takes its default or, with `append`,
    the file's own setting. `cluster` is a Dask scheduler's address or a `distributed.Client`.
    """
    from ordersql.jobs.memory import budget
    from ordersql.loader.build import Job, Mode, build
    from ordersql.loader.inputs import Texts, spoken_language
    from ordersql.loader.word_limit import word_limit
    from ordersql.read.options import ReadOptions

    if (data is None) == (texts is None):
        raise InputError("Give either the sources to load, or strings as texts=.")
    if changed and not append:
        raise InputError("--changed says how to append a file again, so it needs --append.")
    if append and replace:
        raise InputError("Give --append or --replace, not both.")
    if counts and features:
        raise InputError("--counts brings its own features, so it cannot go with --features.")
    path = database_path(db)
    requested = {
        "features": "counts" if counts else features,
        "language": language or (None if append and path.exists() else spoken_language(data)),
        "parser": str(parser) if parser else None,
        "min_term_count": min_term_count,
        "min_feature_count": min_feature_count,
        "split": split,
    }
    mode: Mode = "append" if append else "replace" if replace else "create"
    reading = ReadOptions(
        text_column or None,
        id_column or None,
        encoding,
        keep=_each_once(keep),
        group_by=group_by,
        sort_by=sort_by,
    )
    job = Job(
        path,
        mode,
        data if texts is None else Texts(texts),
        requested,
        reading,
        changed,
        _each_once(exclude),
        word_limit(max_words),
        budget(memory_limit),
        workers,
        cluster,
    )
    build(job)
    return Corpus(path)


def _each_once(given: str | Sequence[str] | None) -> tuple[str, ...]:
    return tuple(dict.fromkeys([given] if isinstance(given, str) else given or ()))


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
    """Rebuild a database from the text and parses that it stores, and return it opened.

    This writes the current macros into it, and applies new thresholds, features or patterns.
    It needs no source file, and parses nothing.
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
    limit = budget(memory_limit)
    build(Job(path, "refresh", requested=requested, budget=limit, workers=workers, cluster=cluster))
    return Corpus(path)


@checked
def columns(
    frame: TableLike,
    db: PathLike | None = None,
    *,
    column: str | Sequence[str] | None = None,
    first: Mapping[str, str] | None = None,
    output: PathLike | None = None,
    encoding: str | None = None,
) -> pd.DataFrame:
    """`Corpus.columns`. If no database is named or found, the labels alone decide."""
    with open_for_ordering(db) as corpus:
        return corpus.columns(frame, column, first=first, output=output, encoding=encoding)


@checked
def categorical(
    series: pd.DataFrame | Iterable[str | None],
    db: PathLike | None = None,
    *,
    first: str | Mapping[str, str] | None = None,
    non_answers: str = "error",
) -> Any:
    """`Corpus.categorical`. If no database is named or found, the labels alone decide."""
    with open_for_ordering(db) as corpus:
        return corpus.categorical(series, first=first, non_answers=non_answers)  # type: ignore[arg-type]
