"""Keeps every writer out of a file that is about to be replaced.

DuckDB takes POSIX locks, and a process loses those on a file when it closes any handle to it.
So our own lock is of a kind that survives this, a writer that has lost its lock is found by its
open handle, and the locks that our closing would drop are taken again.
"""

from __future__ import annotations

import os
import stat
import struct
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from ordersql.errors import DatabaseError

if sys.platform != "win32":  # where an open file cannot be replaced anyway
    import fcntl

# A program that is being refused has the file open for a moment too.
_PATIENCE_SECONDS = 0.3
_POLL_SECONDS = 0.01
_REOPENING_SECONDS = 0.15
# On a busy machine, a program may wait long between opening a file and asking for its lock.
_OUTLAST_SECONDS = 10


def locked(path: Path, process: int | str | None = None) -> DatabaseError:
    holder = f"process {process}" if process else "another connection"
    return DatabaseError(f"{path} is locked by {holder}. Close the file there, then try again.")


def refuse_if_written(path: Path) -> None:
    if writer := _lasting_writer(str(path), _PATIENCE_SECONDS):
        raise locked(path, writer)


def outlast_writers(replaced: Path) -> None:
    """One that began to open the old file must meet our lock on it or on the new one, and give up.

    DuckDB 2.0 reads the header, closes the file, and opens it again for the lock. Between the two
    it has no handle to be seen by, and would go on to use the old header with the new file.
    """
    time.sleep(_REOPENING_SECONDS)
    _lasting_writer(f"{replaced} (deleted)", _OUTLAST_SECONDS)


def restore_locks(path: Path) -> None:
    """Call after opening or closing the file, for the other connections of this process."""
    for _, handle, writes in sorted(_handles(str(path), "self"), key=lambda found: found[2]):
        with suppress(OSError):
            fcntl.lockf(handle, (fcntl.LOCK_EX if writes else fcntl.LOCK_SH) | fcntl.LOCK_NB)


@contextmanager
def shared_lock(path: Path) -> Iterator[None]:
    """Readers may come and go; no writer can start, not even in this process."""
    if sys.platform == "win32":
        yield
        return
    refuse_if_written(path)
    try:
        with path.open("rb") as file:
            try:
                if hasattr(fcntl, "F_OFD_SETLK"):
                    # Linux's struct flock: shared, from offset 0 to the end, with no pid.
                    whole = struct.pack("hhqqi", fcntl.F_RDLCK, os.SEEK_SET, 0, 0, 0)
                    fcntl.fcntl(file, fcntl.F_OFD_SETLK, whole)
                else:
                    fcntl.lockf(file, fcntl.LOCK_SH | fcntl.LOCK_NB)
            except (BlockingIOError, PermissionError):
                raise locked(path) from None
            yield
    finally:
        restore_locks(path)


def _lasting_writer(name: str, seconds: float) -> str | None:
    deadline = time.monotonic() + seconds
    while writers := [process for process, _, writes in _handles(name, "[0-9]*") if writes]:
        if time.monotonic() > deadline:
            return writers[0]
        time.sleep(_POLL_SECONDS)
    return None


def _handles(name: str, processes: str) -> Iterator[tuple[str, int, bool]]:
    """The process, the descriptor and whether it can write, as far as Linux shows them to us."""
    for process in Path("/proc").glob(processes):
        with suppress(OSError):
            for link in list((process / "fd").iterdir()):
                with suppress(OSError):
                    if os.readlink(link) == name:  # noqa: PTH115 (a string, to compare)
                        writes = bool(link.lstat().st_mode & stat.S_IWUSR)
                        yield process.name, int(link.name), writes
