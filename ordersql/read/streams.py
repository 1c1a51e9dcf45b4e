"""Open a file as bytes or as text, and word the ways in which that fails."""

import codecs
import hashlib
import io
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO, TextIO, cast

from ordersql.errors import InputError
from ordersql.read import compression
from ordersql.read.files import Openable, Source
from ordersql.read.limits import LINE_CHARACTERS

HEAD_BYTES = 4096
_SAMPLE_BYTES = 2**20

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
    return os.path.splitext(compression.SUFFIXES.sub("", name.lower()))[1]  # noqa: PTH122 (called per file)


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
def open_bytes(path: Openable | None, name: str) -> Iterator[IO[bytes]]:
    """Open a file, or standard input for None, and unpack it if it is compressed."""
    inner = None
    try:
        # Standard input is held whole, so that a slow pipe cannot cut a look-ahead short.
        with path.open("rb") if path else _standard_input() as file:
            inner = compression.unpacked(file, _head(file), name)
            yield inner or file
    except (OSError, *compression.ERRORS) as error:
        # bz2 reports damage as an OSError with no number.
        if isinstance(error, OSError) and (error.errno or not inner):
            raise unreadable(name, error) from None
        raise InputError(
            f"{name} is damaged or incomplete ({error}). Copy or download it again."
        ) from None


def first_bytes(file: Source, wanted: bool) -> tuple[bytes, int]:
    """The start of a file, if `wanted`, and what it unpacks to, if that is suspiciously much.

    So a file that is made to fill the disk is refused before any work is done on it.
    """
    is_compressed = compression.SUFFIXES.search(file.name.lower())
    if not (wanted or is_compressed):
        return b"", 0
    with open_bytes(file.path, file.name) as stream:
        head, n_bytes = _head(stream), 0
        while is_compressed and (chunk := stream.read(_SAMPLE_BYTES)):
            n_bytes += len(chunk)
            if not compression.is_suspicious(stream):
                return head, 0
        return head, n_bytes


def content_digest(file: Source) -> "hashlib._Hash":
    """Of the bytes as they are stored."""
    try:
        with file.path.open("rb") as stream:
            return hashlib.file_digest(cast(io.BufferedReader, stream), "sha256")
    except OSError as error:
        raise unreadable(file.name, error) from None


@contextmanager
def open_text(path: Openable | None, name: str, encoding: str | None) -> Iterator[TextIO]:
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
        if encoding and codec == encoding:
            _refuse_utf8(file, name, encoding)
        try:
            with text:
                yield text
        except UnicodeError as error:
            raise undecodable(name, codec, error) from None


def _refuse_utf8(file: IO[bytes], name: str, encoding: str) -> None:
    """A legacy encoding takes any bytes, so it would garble UTF-8 without an error."""
    if codecs.lookup(encoding).name.startswith("utf"):
        return
    chunks = iter(lambda: file.read(_SAMPLE_BYTES), b"")
    try:
        is_utf8 = sum(not text.isascii() for text in codecs.iterdecode(chunks, "utf-8"))
    except UnicodeError:
        is_utf8 = False
    file.seek(0)
    if is_utf8:
        raise InputError(
            f"{name} is UTF-8, which --encoding {encoding} would garble. Leave it out with "
            "--exclude, and add it afterwards with --append and no --encoding."
        )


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
