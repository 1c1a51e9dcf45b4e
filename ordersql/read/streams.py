"""Open a file as bytes or as text, and word the ways in which that fails."""

import codecs
import gzip
import io
import os
import sys
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import IO, TextIO, cast

from ordersql.errors import InputError
from ordersql.read.limits import LINE_CHARACTERS

HEAD_BYTES = 4096

_SHOWN_CHARACTERS = 60
_SHOWN_BYTES_AROUND = 20
_BYTES_PER_STRAY_CONTROL = 50  # random bytes have a control in every 12

# UTF-32 comes first, because its little-endian mark starts with that of UTF-16.
_BOMS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)
_CONTROL_BYTES = bytes([*range(9), *range(14, 26)])


def extension(name: str) -> str:
    """The lower-case extension that gives a file's format: `.csv` for `A.CSV.gz`."""
    return os.path.splitext(name.lower().removesuffix(".gz"))[1]  # noqa: PTH122 (called per file)


def encodable(text: str) -> str:
    """Replace lone surrogates, which JSON escapes and file names can hold and UTF-8 cannot."""
    if not text.isascii():
        try:
            text.encode()
        except UnicodeEncodeError:
            return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    return text


def shown(value: object) -> str:
    """Quote a value for a message, briefly and without control characters."""
    text = str(value)
    return repr(text if len(text) <= _SHOWN_CHARACTERS else text[: _SHOWN_CHARACTERS - 3] + "...")


def is_binary(head: bytes) -> bool:
    """Whether a file starts with more control bytes than the odd stray one in real text."""
    if head.startswith(tuple(bom for bom, _ in _BOMS)):
        return False
    controls = len(head) - len(head.translate(None, _CONTROL_BYTES))
    return controls > 1 + len(head) // _BYTES_PER_STRAY_CONTROL or head.startswith(b"%PDF-")


@contextmanager
def open_bytes(path: Path | None, name: str) -> Iterator[IO[bytes]]:
    """Open a file, or standard input for None, and unpack it if it is gzipped."""
    try:
        with ExitStack() as stack:
            # Standard input is held whole, so that a slow pipe cannot cut a look-ahead short.
            file = stack.enter_context(path.open("rb")) if path else _standard_input()
            if _head(file).startswith(b"\x1f\x8b"):
                file = cast(IO[bytes], stack.enter_context(gzip.GzipFile(fileobj=file)))
            yield file
    except (EOFError, zlib.error, gzip.BadGzipFile) as error:
        raise InputError(
            f"{name} is a damaged or incomplete gzip file ({error}). Copy or download it again."
        ) from None
    except OSError as error:
        raise unreadable(name, error) from None


@contextmanager
def open_text(path: Path | None, name: str, encoding: str | None) -> Iterator[TextIO]:
    """Open text with `\\n` line ends, decoded by its byte-order mark, `encoding` or as UTF-8."""
    with open_bytes(path, name) as file:
        head = _head(file)
        codec = next((codec for bom, codec in _BOMS if head.startswith(bom)), encoding or "utf-8")
        try:
            text = io.TextIOWrapper(file, codec)
        except (LookupError, ValueError):
            raise InputError(
                f"Cannot read {name}: {shown(codec)} is not a text encoding. "
                "Give --encoding a name such as utf-8, cp1252, latin-1 or utf-16-le."
            ) from None
        if is_binary(head) and not codecs.lookup(codec).name.startswith(("utf-16", "utf-32")):
            raise InputError(
                f"{name} is not {codec} text: it is a binary file, or UTF-16 with no byte-order "
                "mark. Save it as UTF-8 text, or pass --encoding utf-16-le if it is UTF-16."
            )
        try:
            with text:
                yield text
        except UnicodeError as error:
            raise undecodable(name, codec, error) from None


def read_lines(text: TextIO, name: str) -> Iterator[str]:
    """The lines of a file, with their ends; an endless one is refused before it fills memory."""
    while line := text.readline(LINE_CHARACTERS + 1):
        if len(line) > LINE_CHARACTERS:
            raise InputError(
                f"{name} has a line of over {LINE_CHARACTERS:,} characters, starting "
                f"{shown(line)}. Save a document this long as a .txt file of its own."
            )
        yield line


def unreadable(name: str, error: OSError) -> InputError:
    return InputError(
        f"Cannot read {name}: {error.strerror or error}. Check the path and its permissions."
    )


def undecodable(name: str, codec: str, error: UnicodeError) -> InputError:
    detail = str(error)
    if isinstance(error, UnicodeDecodeError):
        start = max(error.start - _SHOWN_BYTES_AROUND, 0)
        around = bytes(error.object[start : error.end + _SHOWN_BYTES_AROUND])
        detail = f"byte 0x{error.object[error.start]:02x} in {repr(around)[1:]}"
    return InputError(
        f"{name} is not valid {codec} text ({detail}). Name its encoding with --encoding, "
        "such as cp1252, latin-1 or utf-16-le, or save it as UTF-8."
    )


def _head(file: IO[bytes]) -> bytes:
    return cast(io.BufferedReader, file).peek(HEAD_BYTES)[:HEAD_BYTES]


def _standard_input() -> IO[bytes]:
    return io.BufferedReader(io.BytesIO(sys.stdin.buffer.read()))
