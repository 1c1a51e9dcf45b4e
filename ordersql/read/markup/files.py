"""A marked-up file is parsed whole, so it is read whole, up to a limit."""

from ordersql.errors import InputError
from ordersql.read.files import Source
from ordersql.read.streams import open_bytes, open_text

# Parsing takes some 20 times a page's size in memory, on every core.
MARKUP_BYTES = 32 * 2**20


def whole_bytes(source: Source, limit: int = MARKUP_BYTES) -> bytes:
    with open_bytes(source.path, source.name) as file:
        data = file.read(limit + 1)
    _check(source, len(data), limit)
    return data


def whole_text(source: Source, encoding: str | None, limit: int = MARKUP_BYTES) -> str:
    with open_text(source.path, source.name, encoding) as file:
        text = file.read(limit + 1)
    _check(source, len(text), limit)
    return text


def _check(source: Source, size: int, limit: int) -> None:
    if size > limit:
        raise InputError(f"{source.name}: {too_large(limit)}")


def too_large(limit: int) -> InputError:
    return InputError(
        f"it has over {limit:,} bytes, too many for one marked-up document. "
        "Divide it, or save it as plain text in a .txt file."
    )
