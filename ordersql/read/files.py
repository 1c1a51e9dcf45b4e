"""A file to read, wherever it lies: on disk, in an archive or on a server."""

from dataclasses import dataclass
from typing import IO, Literal, Protocol


class Openable(Protocol):
    """Like a Path. Its `str` says where the file is, in the same way at every load."""

    def open(self, mode: Literal["rb"]) -> IO[bytes]: ...


@dataclass(frozen=True)
class Source:
    path: Openable
    name: str  # as the user would recognise it
    kind: str = ""  # see `formats.KINDS`; empty until it is known
    size: int = 0  # in bytes, as stored
    fingerprint: str | None = None  # changes with the contents; without it, they are hashed
    is_named: bool = True  # by the user, as opposed to found in a folder or an archive

    @property
    def id(self) -> str:
        """Of the document that the whole file is."""
        return self.name.rpartition("/")[2]
