"""The folder where a long job works, beside the file that it writes; one job at a time."""

from __future__ import annotations

import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock, Timeout

from ordersql.errors import DatabaseError


@dataclass(frozen=True)
class Workspace:
    root: Path

    @property
    def shards(self) -> Path:
        """Named by their contents, so an interrupted job finds the ones that it finished."""
        return self.root / "shards"

    @property
    def scratch(self) -> Path:
        """Everything else: good for one run only."""
        return self.root / "scratch"

    def keep_only(self, wanted: Iterable[Path]) -> None:
        for folder in set(self.shards.iterdir()) - set(wanted):
            shutil.rmtree(folder)


@contextmanager
def plain_system_errors(target: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise DatabaseError(
            f"Could not write {target}, which has not been changed: {error}. "
            "Check that its folder exists, can be written to and has room."
        ) from error
    except MemoryError as error:
        raise DatabaseError(
            f"Out of memory; {target} has not been changed. "
            "Set a --memory-limit that this machine can give."
        ) from error


@contextmanager
def workspace(target: Path, job: str, *, costly: str) -> Iterator[Workspace]:
    """Removed at the end, unless interrupted, or failing with a shard's `costly` table done."""
    name = target.name.removesuffix(".duckdb") + ("" if job == "load" else f".{job}")
    work = Workspace(target.with_name(f"{name}.duckdb.work"))
    # It holds the user's text, whatever permissions the database has.
    work.root.mkdir(mode=0o700, exist_ok=True)
    try:
        lock = FileLock(work.root / "lock").acquire(timeout=0)
    except Timeout as error:
        raise DatabaseError(
            f"Another {job} into {target} is running. Wait for it to end, then try again."
        ) from error
    with lock:
        shutil.rmtree(work.scratch, ignore_errors=True)
        work.scratch.mkdir()
        work.shards.mkdir(exist_ok=True)
        resumable = False
        try:
            yield work
        except BaseException as error:
            resumable = not isinstance(error, Exception) or any(work.shards.glob(f"*/{costly}"))
            raise
        finally:
            shutil.rmtree(work.scratch if resumable else work.root, ignore_errors=True)
