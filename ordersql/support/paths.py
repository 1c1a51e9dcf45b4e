"""Paths as users give them."""

import hashlib
import os
from pathlib import Path

from ordersql.errors import InputError


def user_path(value: object) -> Path:
    """An absolute path, with `~` expanded and links followed. The file need not exist."""
    if not isinstance(value, str | os.PathLike) or not (name := os.fsdecode(value)):
        raise InputError(f"{value!r:.60} is not a path. Give a file's name, as text or a Path.")
    try:
        path = Path(os.path.realpath(Path(name).expanduser()))
        str(path).encode()  # DuckDB takes only paths that are UTF-8
        path.stat()  # only this reveals a loop of links, or a name that is too long
    except FileNotFoundError:
        pass
    except RuntimeError:
        raise InputError(
            f"Cannot find the home folder that {name!r:.200} starts with. Check the user's name, "
            "or put ./ first if the ~ is part of a file's name."
        ) from None
    except UnicodeError:
        raise InputError(f"The full path of {name!r:.200} is not UTF-8. Rename it.") from None
    except (OSError, ValueError) as error:
        reason = error.strerror if isinstance(error, OSError) else error
        raise InputError(f"Cannot use the path {name!r:.200}: {reason}. Check the path.") from None
    return path


def path_digest(path: Path | str) -> str:
    """Identifies a file in a database that may be passed on, without revealing its folder."""
    return hashlib.sha256(os.fsencode(path)).hexdigest()[:32]
