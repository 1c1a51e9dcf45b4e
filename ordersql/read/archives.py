"""Zip and tar files, read like folders and never unpacked onto the disk."""

from __future__ import annotations

import io
import posixpath
import stat
import tarfile
import zipfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from typing import IO, Literal, cast

from ordersql.errors import InputError
from ordersql.read import limits
from ordersql.read.compression import ERRORS, check_expansion
from ordersql.read.files import Source
from ordersql.read.streams import encodable, open_bytes

# A smaller member is held whole, since seeking back in a compressed tar reads it from the start.
_HELD_BYTES = 2**25

Entry = zipfile.ZipInfo | tarfile.TarInfo


class Shelf(ExitStack):
    """Keeps one archive open, with those that hold it: its members are read one after another."""

    def __init__(self) -> None:
        super().__init__()
        self._open: list[tuple[Archive, zipfile.ZipFile | tarfile.TarFile, ExitStack]] = []
        self.callback(self._close_from, 0)

    def handle(self, archive: Archive) -> zipfile.ZipFile | tarfile.TarFile:
        if archive not in (found for found, _, _ in self._open):
            if archive.outer:
                self.handle(archive.outer)
            self._close_from(archive.depth - 1)
            with ExitStack() as cleanup:
                file = cleanup.enter_context(open_bytes(archive.source.path, archive.source.name))
                is_zip = archive.source.name.lower().endswith(".zip")
                opened = zipfile.ZipFile(file) if is_zip else tarfile.TarFile(fileobj=file)
                self._open.append((archive, opened, cleanup.pop_all()))
        return self._open[archive.depth - 1][1]

    def _close_from(self, level: int) -> None:
        while len(self._open) > level:
            self._open.pop()[2].close()


class Archive:
    def __init__(self, source: Source, shelf: Shelf) -> None:
        self.source, self._shelf = source, shelf
        self.outer = source.path.archive if isinstance(source.path, Member) else None
        self.depth: int = self.outer.depth + 1 if self.outer else 1
        self._outermost: Archive = self.outer._outermost if self.outer else self
        self._n_members = self._n_bytes = 0
        if self.depth > limits.ARCHIVE_DEPTH:
            raise InputError(
                f"{source.name} is an archive more than {limits.ARCHIVE_DEPTH} deep in archives. "
                "Unpack the outer one, or leave it out with --exclude."
            )

    def members(self) -> Iterator[Source]:
        """The plain files, in the archive's order. Links are not followed."""
        with self._plain_errors():
            handle = self._shelf.handle(self)
            if isinstance(handle, zipfile.ZipFile):
                infos = [info for info in handle.infolist() if _is_plain(info)]
                self.count(len(infos), sum(info.file_size for info in infos))
                for info in infos:
                    yield self._member(info, info.filename, info.file_size)
                return
            for entry in handle:
                self.count(1, entry.size)
                if entry.isfile():
                    yield self._member(entry, entry.name, entry.size)
            # tarfile takes a damaged or missing header for the end. A true end is all zeros.
            handle.fileobj.seek(handle.offset)
            if handle.fileobj.read(tarfile.BLOCKSIZE) != bytes(tarfile.BLOCKSIZE):
                raise tarfile.ReadError("it has no proper end")
            while handle.fileobj.read(tarfile.RECORDSIZE):  # the checksum comes last
                pass

    def count(self, n_members: int, n_bytes: int) -> None:
        whole = self._outermost
        whole._n_members += n_members
        whole._n_bytes += n_bytes
        check_expansion(whole.source.name, whole.source.size, whole._n_bytes)
        if whole._n_members > limits.ARCHIVE_MEMBERS:
            raise InputError(
                f"{whole.source.name} has over {limits.ARCHIVE_MEMBERS:,} files. Split it up."
            )

    def _member(self, entry: Entry, name: str, size: int) -> Source:
        inner = encodable(posixpath.normpath("/" + name.replace("\\", "/")).lstrip("/"))
        return Source(
            Member(self, entry, inner, size),
            f"{self.source.name}/{inner}",
            size=size,
            is_named=False,
        )

    def open(self, entry: Entry, size: int) -> IO[bytes]:
        with self._plain_errors():
            handle = self._shelf.handle(self)
            if isinstance(handle, zipfile.ZipFile):
                stream = handle.open(cast(zipfile.ZipInfo, entry))
            else:
                stream = cast(IO[bytes], handle.extractfile(cast(tarfile.TarInfo, entry)))
            if size > _HELD_BYTES:
                return stream
            with stream:
                return io.BufferedReader(io.BytesIO(stream.read()))

    @contextmanager
    def _plain_errors(self) -> Iterator[None]:
        try:
            yield
        # zipfile raises RuntimeError for a password, or a rare kind of compression.
        except (tarfile.TarError, zipfile.BadZipFile, RuntimeError, OSError, *ERRORS) as error:
            raise InputError(
                f"{self.source.name} is damaged, incomplete or protected ({error}). "
                "Copy or download it again, or unpack it yourself."
            ) from None


@dataclass(frozen=True)
class Member:
    archive: Archive
    entry: Entry
    inner_path: str
    size: int

    def open(self, mode: Literal["rb"]) -> IO[bytes]:
        return self.archive.open(self.entry, self.size)

    def __str__(self) -> str:
        return f"{self.archive.source.path}/{self.inner_path}"


def _is_plain(info: zipfile.ZipInfo) -> bool:
    return not (info.is_dir() or stat.S_ISLNK(info.external_attr >> 16))
