"""Opens a database of any released format."""

from __future__ import annotations

import shutil
import tempfile
from contextlib import ExitStack
from pathlib import Path

from ordersql.store import locks
from ordersql.store.database import Database, OldFormatError, PathLike, database_path, log_of
from ordersql.support.progress import notify


def open_database(db: PathLike | None, *, write: bool = False, trusted: bool = False) -> Database:
    """A file of an old format is migrated: in place for writing, else as a temporary copy."""
    path = database_path(db)
    try:
        return Database(path, write=write, trusted=trusted)
    except OldFormatError:
        pass
    if write:
        upgrade(path)
        return Database(path, write=True, trusted=trusted)
    notify(
        f"{path.name} was written by an older ordersql, so it is converted each time it is opened. "
        "Run `ordersql refresh` to convert it for good."
    )
    with ExitStack() as cleanup:
        folder = cleanup.enter_context(tempfile.TemporaryDirectory(prefix="ordersql-"))
        copy = Path(folder).resolve() / path.name
        _copy(path, copy)
        _migrate(copy)
        database = Database(copy, trusted=trusted)
        database.origin, database.cleanup = path, cleanup.pop_all()
    return database


def upgrade(path: Path) -> None:
    _migrate(path)
    notify(f"{path.name} is converted to this release's format, which older ones cannot open.")


def _migrate(path: Path) -> None:
    from ordersql.loader.build import Job, build

    build(Job(path, "migrate"))


def _copy(path: Path, copy: Path) -> None:
    from ordersql.jobs.workspace import plain_system_errors

    with plain_system_errors(copy), locks.shared_lock(path):
        shutil.copyfile(path, copy)
        if log_of(path).exists():
            shutil.copyfile(log_of(path), log_of(copy))
