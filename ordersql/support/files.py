"""Writes a file so that readers see all of it or none."""

import errno
import os
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path


@contextmanager
def written_whole(path: Path) -> Iterator[Path]:
    """Yields a path to write to, which takes the place of `path` if the block succeeds.

    Like a plain write, it follows a link, keeps a file's owner and mode, and refuses a read-only
    file.
    """
    target = Path(os.path.realpath(path))
    if is_read_only(target):
        raise PermissionError(errno.EACCES, "the file is read-only", str(path))
    # Writers choose the format by the suffix, so it is the one that was asked for.
    draft = target.with_name(f".{os.urandom(6).hex()}{path.suffix}")
    try:
        yield draft
        if target.exists():
            keep_ownership(target, draft)
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


def is_read_only(path: Path) -> bool:
    """Root may write to anything, so a file that has no write bit counts too."""
    try:
        mode = path.stat().st_mode
    except FileNotFoundError:
        return False
    return not (mode & (stat.S_IWUSR | stat.S_IWGRP | stat.S_IWOTH) and os.access(path, os.W_OK))


def keep_ownership(old: Path, new: Path) -> None:
    """Gives `new` the owner, group and mode of `old`, as far as this user and disk allow."""
    status = old.stat()
    if hasattr(os, "chown"):  # Windows has none
        # One at a time: only root may give a file away, but a member may set its group.
        for owner, group in ((-1, status.st_gid), (status.st_uid, -1)):
            with suppress(OSError):
                os.chown(new, owner, group)
    with suppress(OSError):
        new.chmod(stat.S_IMODE(status.st_mode))
