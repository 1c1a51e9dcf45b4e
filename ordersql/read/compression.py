"""Unpacks a compressed stream, and refuses one that is made to fill the disk."""

import bz2
import gzip
import io
import lzma
import re
import sys
import zlib
from collections.abc import Callable
from typing import IO, Any

from ordersql.errors import InputError
from ordersql.read import limits

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

SUFFIXES = re.compile(r"\.(gz|bz2|xz|zstd?)$")
ERRORS = (EOFError, zlib.error, gzip.BadGzipFile, lzma.LZMAError, zstd.ZstdError)

# Pushshift and others write zstd's longest window, which a reader must ask for.
_ZSTD_OPTIONS: dict[int, int] = {zstd.DecompressionParameter.window_log_max: 31}
_OPENERS: dict[bytes, Callable[[IO[bytes]], Any]] = {
    rb"\x1f\x8b": gzip.open,
    rb"BZh[1-9](1AY&SY|\x17rE8P)": bz2.open,
    rb"\xfd7zXZ\x00": lzma.open,
    rb"\x28\xb5\x2f\xfd|[\x50-\x5f]\x2a\x4d\x18": lambda f: zstd.open(f, options=_ZSTD_OPTIONS),
}
_BUFFER_BYTES = 2**16


def unpacked(file: IO[bytes], head: bytes, name: str) -> IO[bytes] | None:
    """None if `head`, the file's first bytes, shows no compression."""
    for magic, opener in _OPENERS.items():
        if re.match(magic, head):
            return io.BufferedReader(_Limited(opener(file), file, name), _BUFFER_BYTES)
    return None


def is_suspicious(stream: IO[bytes]) -> bool:
    """Whether what has been read of an `unpacked` stream is more than text unpacks to."""
    raw = getattr(stream, "raw", None)
    return isinstance(raw, _Limited) and raw.tell() > limits.EXPANSION * raw.packed.tell()


def check_expansion(name: str, packed_bytes: int, unpacked_bytes: int) -> None:
    if unpacked_bytes > max(limits.UNPACKED_BYTES, limits.EXPANSION * packed_bytes):
        raise InputError(
            f"{name} unpacks to over {limits.UNPACKED_BYTES:,} bytes and over {limits.EXPANSION} "
            "times its size, which text does not. If it is sound, unpack it yourself."
        )


class _Limited(io.RawIOBase):
    def __init__(self, stream: Any, packed: IO[bytes], name: str) -> None:
        self._stream, self.packed, self._name = stream, packed, name

    def readinto(self, buffer: Any) -> int:
        n_bytes: int = self._stream.readinto(buffer)
        check_expansion(self._name, self.packed.tell(), self._stream.tell())
        return n_bytes

    def seek(self, offset: int, whence: int = io.SEEK_SET) -> int:
        return int(self._stream.seek(offset, whence))

    def tell(self) -> int:
        return int(self._stream.tell())

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return True
