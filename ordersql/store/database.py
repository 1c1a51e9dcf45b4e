"""Opens an ordersql file, or says plainly why it cannot be opened."""

from __future__ import annotations

import json
import os
import re
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from ordersql.errors import DatabaseError, FormatVersionError
from ordersql.store import locks, macros
from ordersql.store.engine import Engine, literal
from ordersql.support.paths import user_path
from ordersql.version import FORMAT_VERSION

DEFAULT_PATH = "corpus.duckdb"
# A checkpoint would merge the small row groups that let a query skip most of a table.
KEEP_ROW_GROUPS = "set max_vacuum_tasks = 0"
# On POSIX, on Windows, and within one process.
_LOCK_MESSAGES = ("Could not set lock", "File is already open in", "file handle conflict")

PathLike = str | os.PathLike[str]


class OldFormatError(DatabaseError):
    """The file must be migrated before it can be queried."""


class Meta(NamedTuple):
    format_version: int
    build_id: str
    macros_digest: str
    settings: dict[str, Any]
    n_documents: int
    n_tokens: int


def database_path(db: PathLike | None) -> Path:
    return user_path(db or os.environ.get("ORDERSQL_DB") or DEFAULT_PATH)


def log_of(path: Path) -> Path:
    return path.with_name(path.name + ".wal")


def files_of(path: Path) -> list[Path]:
    """The database, and the logs that DuckDB looks for beside it."""
    suffixes = ("", ".wal", ".wal.checkpoint", ".wal.recovery")
    return [path.with_name(path.name + suffix) for suffix in suffixes]


def attach(engine: Engine, path: Path, *, write: bool = False) -> Meta:
    """Attach the file as `corpus`, and check that it is one that this release can read."""
    if not path.exists():
        other = min(path.parent.glob("*.duckdb"), default=None)
        raise DatabaseError(
            f"There is no database at {path}. Make one with `ordersql load PATH`, "
            f"or name another with --db{f', such as {other.name}' if other else ''}."
        )
    foreign = DatabaseError(
        f"{path} is not an ordersql database, and has not been changed. Name another with --db."
    )
    if not path.is_file():
        raise foreign
    if write:
        locks.refuse_if_written(path)
        engine.run(KEEP_ROW_GROUPS)
    try:
        mode = "read_write" if write else "read_only"
        engine.run(f"attach {literal(path)} as corpus (type duckdb, {mode})")
    except DatabaseError as error:
        raise (_in_use(path, str(error)) or _unreadable(path, str(error)) or foreign) from error
    finally:
        locks.restore_locks(path)
    try:
        version = engine.value("select format_version from corpus._osql.meta")
    except DatabaseError as error:
        raise foreign from error
    if not isinstance(version, int):
        raise foreign
    if version > FORMAT_VERSION:
        raise FormatVersionError(
            f"{path} has format version {version}, but this ordersql reads up to "
            f"{FORMAT_VERSION}. Upgrade ordersql to open it; the file has not been changed."
        )
    meta = Meta(*engine.rows(f"select {', '.join(Meta._fields)} from corpus._osql.meta").values[0])
    return meta._replace(settings=json.loads(str(meta.settings)))


def _in_use(path: Path, message: str) -> DatabaseError | None:
    if not any(words in message for words in _LOCK_MESSAGES):
        return None
    process = re.search(r"\(PID (\d+)\)", message)
    return locks.locked(path, process[1] if process else None)


def _unreadable(path: Path, message: str) -> DatabaseError | None:
    if "not a valid DuckDB database" in message:
        return None
    return DatabaseError(f"{path} cannot be opened, and has not been changed. {message}")


class Database(Engine):
    """An engine with one corpus attached and its macros in scope.

    Unless `trusted`, it can reach no file but the corpus and those in `folders`.
    """

    def __init__(
        self,
        db: PathLike | None = None,
        *,
        write: bool = False,
        trusted: bool = False,
        folders: Sequence[Path] = (),
    ) -> None:
        super().__init__(python_enable_replacements=trusted)
        self.path = database_path(db)
        self.origin = self.path  # the user's file, if `path` is a migrated copy of it
        self.cleanup = ExitStack()
        try:
            if not trusted:
                self.confine(files=files_of(self.path), folders=folders)
            self._open(write)
        except BaseException:
            self.close()
            raise

    @property
    def macros_are_current(self) -> bool:
        return self.meta.macros_digest == macros.macros_digest()

    def _open(self, write: bool) -> None:
        self.meta = attach(self, self.path, write=write)
        if self.meta.format_version < FORMAT_VERSION:
            raise OldFormatError(f"{self.path} has an old format. Run `ordersql refresh`.")
        if write:
            self.run("use corpus")
            return
        self.run("create schema if not exists memory._osql")
        self.in_every_thread(
            "set search_path = 'memory.main,memory._osql,corpus.main,corpus._osql'"
        )
        if not self.macros_are_current:
            # This release's macros hide the file's, so a correction applies without writing to it.
            ours = macros.definitions(macros.MACRO_FOLDERS, self.meta.settings.get("language"))
            macros.install(self, self.meta.build_id, ours)

    @contextmanager
    def writing(self) -> Iterator[None]:
        """Hold the file read-write for one transaction, if it is still the same corpus."""
        build_id = self.meta.build_id
        self.run("use memory; detach corpus")
        try:
            self._open(write=True)
            if self.meta.build_id != build_id:
                raise DatabaseError(f"{self.path} was reloaded meanwhile. Run the command again.")
            self.run("begin")
            try:
                yield
            except BaseException:
                self.run("rollback")
                raise
            self.run("commit")
        finally:
            self.run("use memory; detach database if exists corpus")
            self._open(write=False)

    def close(self) -> None:
        super().close()
        locks.restore_locks(self.path)
        self.cleanup.close()
