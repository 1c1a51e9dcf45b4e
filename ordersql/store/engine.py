"""A DuckDB instance that is safe by default, stops on Ctrl-C, and raises our errors."""

from __future__ import annotations

import glob
import os
import tempfile
import threading
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self, TypeVar

import duckdb

from ordersql.errors import DatabaseError, InputError, OrderSQLError
from ordersql.support.interrupts import interruptible
from ordersql.support.rows import Rows

if TYPE_CHECKING:
    import pyarrow as pa

Parameters = Sequence[Any] | Mapping[str, Any]
T = TypeVar("T")


def literal(value: str | Path) -> str:
    """A string literal, for the statements that take no parameters (ATTACH, COMMENT ON)."""
    return "'" + str(value).replace("'", "''") + "'"


def quoted(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


def translate(error: duckdb.Error, *, whole: bool = False) -> OrderSQLError:
    """Our own `error('ordersql: ...')` messages come out bare; others keep DuckDB's first line."""
    first_line = str(error).partition("\n")[0]
    if "Error: ordersql: " in first_line:
        return InputError(first_line.partition("Error: ordersql: ")[2])
    if isinstance(error, duckdb.OutOfMemoryException):
        return DatabaseError(f"{first_line}. Allow more memory, or free some disk space.")
    return DatabaseError(str(error) if whole else first_line)


class Engine:
    """A fresh in-memory instance, to which files are attached.

    `duckdb.connect(path)` would share one instance for each path, and go on showing the old data
    after a reload.
    """

    def __init__(self, *, spill_folder: Path | None = None, **config: str | int | bool) -> None:
        # DuckDB would spill into the working directory, which may be read-only or shared.
        # It makes the folder when it needs one, and removes it on closing.
        spill_folder = spill_folder or Path(tempfile.gettempdir(), f"osql-{os.urandom(8).hex()}")
        self._local = threading.local()
        self._session = ["set enable_progress_bar = false"]
        self._instance = duckdb.connect(
            config={
                "autoinstall_known_extensions": False,
                "autoload_known_extensions": False,
                "python_enable_replacements": False,
                "temp_directory": str(spill_folder),
                **config,
            }
        )

    @property
    def connection(self) -> duckdb.DuckDBPyConnection:
        """Each thread has its own, so their queries run side by side."""
        if getattr(self._local, "session", None) is not self._session:
            try:
                connection = getattr(self._local, "connection", None) or self._instance.cursor()
                connection.execute(";".join(self._session))
            except duckdb.Error as error:
                raise translate(error) from error
            self._local.connection, self._local.session = connection, self._session
        own: duckdb.DuckDBPyConnection = self._local.connection
        return own

    def in_every_thread(self, statement: str) -> None:
        """For a setting of the connection, such as its search path."""
        self._session = [*self._session, statement]

    def confine(self, *, files: Sequence[Path] = (), folders: Sequence[Path] = ()) -> None:
        """Shut off the network and every path but these: a database file's macros are code."""
        self.run("set allowed_paths = ?::varchar[]", [[str(path) for path in files]])
        # A path given to a reader is a glob, and is checked as it is spelled.
        spellings = [spell(str(path)) for path in folders for spell in (str, glob.escape)]
        self.run("set allowed_directories = ?::varchar[]", [spellings])
        self.run("set enable_external_access = false")

    def run(self, query: str, parameters: Parameters = ()) -> None:
        self._call(lambda connection: connection.execute(query, parameters))

    def rows(self, query: str, parameters: Parameters = ()) -> Rows:
        def fetch(connection: duckdb.DuckDBPyConnection) -> Rows:
            result = connection.execute(query, parameters)
            return Rows([column[0] for column in result.description], result.fetchall())

        return self._call(fetch)

    def value(self, query: str, parameters: Parameters = ()) -> Any:
        """The first column of the first row; None when there is no row."""
        values = self.rows(query, parameters).values
        return values[0][0] if values else None

    def arrays(self, query: str, parameters: Parameters = ()) -> dict[str, Any]:
        """The columns as NumPy arrays."""
        return self._call(lambda connection: connection.execute(query, parameters).fetchnumpy())

    def arrow(self, query: str, parameters: Parameters = ()) -> pa.Table:
        return self._call(
            lambda connection: connection.sql(query, params=parameters).to_arrow_table()
        )

    @contextmanager
    def lending(self, **tables: Any) -> Iterator[None]:
        """Make Arrow tables or data frames visible to this thread's queries, by keyword."""
        connection = self.connection
        for name, table in tables.items():
            connection.register(name, table)
        try:
            yield
        finally:
            with suppress(duckdb.Error):  # after a failure, the transaction may be aborted
                for name in tables:
                    connection.unregister(name)

    def _call(self, work: Callable[[duckdb.DuckDBPyConnection], T]) -> T:
        connection = self.connection
        try:
            return interruptible(partial(work, connection), connection.interrupt)
        except duckdb.Error as error:
            raise translate(error) from error

    def close(self) -> None:
        self._instance.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()
