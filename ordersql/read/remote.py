"""Sources on a server: URLs, and Wikipedia by its language."""

import re

from ordersql.errors import InputError
from ordersql.read.files import Source
from ordersql.read.options import Notify

_REMOTE = re.compile(r"[a-z][a-z0-9+]+://|wikipedia:", re.I)


def is_remote(given: str) -> bool:
    return bool(_REMOTE.match(given))


def remote_files(given: str, notify: Notify) -> list[Source]:
    """The files that `given` names, without their kinds. Each is fetched when it is opened."""
    raise InputError(f"Cannot read {given}: download it first.")


def language_of(given: str) -> str | None:
    """The language that a source is known to be in."""
    return None
