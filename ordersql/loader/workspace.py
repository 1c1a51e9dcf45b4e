"""The folder beside a database where a load works, one load at a time."""

from __future__ import annotations

import shutil
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock, Timeout

from ordersql.errors import DatabaseError
from ordersql.loader.shards import Shard


@dataclass(frozen=True)
class Workspace:
    root: Path

    @property
    def shards(self) -> Path:
        """Named by their contents, so an interrupted load finds the ones that it finished."""
        return self.root / "shards"

    @property
    def scratch(self) -> Path:
        """Everything else: good for one load only."""
        return self.root / "scratch"

    def keep_only(self, wanted: Sequence[Shard]) -> None:
        for folder in set(self.shards.iterdir()) - {shard.folder for shard in wanted}:
            shutil.rmtree(folder)


@contextmanager
def workspace(database: Path) -> Iterator[Workspace]:
    """Removed at the end, unless an interruption or an error would waste finished work."""
    work = Workspace(database.with_name(database.name.removesuffix(".duckdb") + ".duckdb.work"))
    # It holds the user's text, whatever permissions the database has.
    work.root.mkdir(mode=0o700, exist_ok=True)
    try:
        lock = FileLock(work.root / "lock").acquire(timeout=0)
    except Timeout as error:
        raise DatabaseError(
            f"Another load into {database} is running. Wait for it to end, then try again."
        ) from error
    with lock:
        shutil.rmtree(work.scratch, ignore_errors=True)
        work.scratch.mkdir()
        work.shards.mkdir(exist_ok=True)
        resumable = False
        try:
            yield work
        except BaseException as error:
            resumable = not isinstance(error, Exception) or any(work.shards.glob("*/parses"))
            raise
        finally:
            shutil.rmtree(work.scratch if resumable else work.root, ignore_errors=True)
