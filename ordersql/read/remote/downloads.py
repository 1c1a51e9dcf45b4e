"""A file on a server, copied into a temporary folder when it is first read."""

import io
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO, Any, Literal
from uuid import uuid4

from fsspec.callbacks import TqdmCallback

from ordersql.read.remote import transfers
from ordersql.read.remote.addresses import Address
from ordersql.read.remote.servers import Server

# Every file in a folder may be looked into before any is read. Of a large one, that fetches only
# a start which holds the largest block of bzip2, with room to spare.
START_BYTES = 2**21
LARGE_BYTES = 8 * START_BYTES


@dataclass
class Download:
    address: Address
    server: Server
    folder: TemporaryDirectory[str]
    size: int | None = None  # as listed
    has_start_apart: bool = False
    _whole: Path | None = None
    _start: Path | None = None

    def __str__(self) -> str:
        return self.address.place

    def open(self, mode: Literal["rb"]) -> IO[bytes]:
        if self.has_start_apart and not self._whole:
            return io.BufferedReader(_StartFirst(self, io.FileIO(self.start())))
        return self.whole().open(mode)

    def whole(self) -> Path:
        if not self._whole:
            name, path = self.address.name, Path(self.folder.name, uuid4().hex)
            with transfers.plain_failures(name), transfers.progress_bar(name) as bar:
                self.server.call(
                    lambda files: files.get_file(
                        self.address.target, str(path), callback=TqdmCallback(tqdm_cls=bar)
                    )
                )
            self._whole = self._checked(path, self.size)
        return self._whole

    def start(self) -> Path:
        if not self._start:
            path, target = Path(self.folder.name, uuid4().hex), self.address.target
            with transfers.plain_failures(self.address.name):
                path.write_bytes(self.server.call(lambda files: _first_bytes(files, target)))
            self._start = self._checked(path, START_BYTES)
        return self._start

    def _checked(self, path: Path, size: int | None) -> Path:
        if size not in (None, path.stat().st_size):
            raise transfers.failure(self.address.name, transfers.INCOMPLETE)
        return path


def _first_bytes(files: Any, target: str) -> bytes:
    with files.open(target, cache_type="none") as file:  # which reads no further than asked
        return bytes(file.read(START_BYTES))


class _StartFirst(io.RawIOBase):
    """Reads from a file's start, and fetches the whole only for a read beyond that."""

    def __init__(self, download: Download, start: io.FileIO) -> None:
        self._download, self._file, self._is_whole = download, start, False

    def readinto(self, buffer: Any) -> int:
        if not self._is_whole and (position := self._file.tell()) >= START_BYTES:
            whole = io.FileIO(self._download.whole())
            self._file.close()
            self._file, self._is_whole = whole, True
            self._file.seek(position)
        return self._file.readinto(buffer) or 0

    def seek(self, offset: int, whence: int = io.SEEK_SET) -> int:
        if whence == io.SEEK_END:
            return self._file.seek((self._download.size or 0) + offset)
        return self._file.seek(offset, whence)

    def close(self) -> None:
        self._file.close()
        super().close()

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return True
