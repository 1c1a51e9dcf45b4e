"""Find the header among the first rows of a sheet or a delimited file."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from ordersql.read.cells import as_number, fold
from ordersql.read.streams import shown

HEAD_ROWS = 50

_SURE_MATCHES = 3  # a row with this many wanted names is the header, whatever stands above it
_ROWS_UNDER_TITLE = 2  # a header and a row of data
_SIGNS_OF_TITLE = 2  # above a lone column; see `_only_titles`
_LOWER_CASE_ROWS = 3  # above fewer, a capitalised row may be chance

# What people call the columns of term and pair files. Such a row is not safe to take as data.
_COLUMN_NAME = re.compile(
    r"(?:word|term|seed|lemma|col|column|w|t)s?[ _]?[0-9ab]?|[uvxy]|lhs|rhs"
    r"|(?:hypo|hyper)(?:nym)?|(?:narrow|broad)(?:er)?(?:[ _]term)?"
)
_COLUMN_PAIRS = (
    {"a", "b"},
    {"left", "right"},
    {"source", "target"},
    {"from", "to"},
    {"child", "parent"},
    {"specific", "general"},
)


class Wanted(NamedTuple):
    """The columns that a reader looks for."""

    names: Sequence[str]
    positional: Sequence[str] = ()  # the columns of a file with no header, if one is allowed
    kept: Sequence[str] = ()  # picked last; a file reads alike with and without them


class Header(NamedTuple):
    """A reading of a table's first rows."""

    matches: int  # wanted names in the header
    fit: int  # without a header: rows that have the wanted number of cells
    columns: Sequence[str]
    start: int  # the first row of data
    doubt: str = ""  # what the user should hear, if the rows could be meant otherwise

    def remark(self, name: str) -> str:
        return f"{name}: {self.doubt}" if self.doubt else ""

    @property
    def recognised(self) -> bool:
        return bool(self.matches or self.fit)


def find_header(rows: Sequence[Sequence[str]], wanted: Wanted) -> Header:
    """The row with the most wanted names; else no header, if that is safe; else the first row."""
    names = {fold(name) for name in wanted.names}
    filled = [_filled(row) for row in rows]
    if not any(filled):
        return Header(0, 0, wanted.positional, len(rows))
    first = next(i for i, count in enumerate(filled) if count)
    best = Header(0, 0, rows[first], first + 1)
    body = [row for row, count in zip(rows, filled, strict=True) if count]
    regular = len(body) > _ROWS_UNDER_TITLE and len({len(row) for row in body[1:]}) == 1
    if filled[first] == 1 and regular:
        below = rows.index(body[1], first + 1)
        if filled[below] > 1:  # a title, above a header that has none of the wanted names
            best = Header(0, 0, rows[below], below + 1)
    for i, row in enumerate(rows):
        matches = len(names & {fold(cell) for cell in row})
        if matches > best.matches and _only_titles(rows[first:i], row, matches, wanted):
            best = Header(matches, 0, row, i + 1, _title_doubt(rows[first:i], row))
    width = len(wanted.positional)
    if best.matches < width and _is_data(body, best, width):
        columns = [*wanted.positional, *[""] * (len(rows[first]) - width)]
        fit = sum(used_width(row) == width for row in body)
        return Header(0, fit, columns, first, _header_doubt(body[0][:width], wanted))
    return best


def is_name(cell: str) -> bool:
    """Whether a cell reads like the name of a column, and not like a title or a document."""
    return bool(re.fullmatch(r"\s*[\w-]+\s*", cell))


def _title_doubt(above: Sequence[Sequence[str]], header: Sequence[str]) -> str:
    titles = [text for row in above if (text := "".join(row).strip()) and text[0] != "#"]
    if not titles or _filled(header) > 1:
        return ""
    return (
        f"taking {shown(''.join(header))} for the header, and skipping what stands above it as a "
        f"title: {shown(' / '.join(titles))}. If that is data, put a header in the first row."
    )


def _header_doubt(first: Sequence[str], wanted: Wanted) -> str:
    if any(as_number(cell) is not None for cell in first):
        return ""
    return (
        f"reading the first row, {shown(','.join(first))}, as data. "
        f"If it is a header, change it to {','.join(wanted.positional)}."
    )


def used_width(row: Sequence[str]) -> int:
    """The number of cells up to the last one that is not blank."""
    return max((i + 1 for i, cell in enumerate(row) if cell.strip()), default=0)


def _filled(row: Sequence[str]) -> int:
    return sum(bool(cell.strip()) for cell in row)


def _only_titles(
    above: Sequence[Sequence[str]], header: Sequence[str], matches: int, wanted: Wanted
) -> bool:
    """Whether the rows above a would-be header are titles or notes, and not rows of data."""
    if matches >= _SURE_MATCHES or all(row and row[0].startswith("#") for row in above):
        return True
    widest, set_apart = max(map(_filled, above)), not _filled(above[-1])
    if _filled(header) == 1:
        # In a bare list of terms, "seed" below "plant" is one more term.
        if len(wanted.positional) == 1 and not (
            set_apart and fold("".join(header)) in wanted.positional
        ):
            return False
        # Titles and rows of one cell look alike, and "text" can be somebody's answer.
        signs = set_apart, sum(map(_filled, above)) == 1, not is_name("".join(above[0]))
        return widest == 1 and sum(signs) >= _SIGNS_OF_TITLE
    return widest < _filled(header) or (matches > 1 and (set_apart or not wanted.positional))


def _is_data(body: Sequence[Sequence[str]], header: Header, width: int) -> bool:
    """Whether the first row has the wanted width and is surely not a header in other words."""
    if used_width(body[0]) != width or (width == 1 and used_width(header.columns) > 1):
        return False
    cells = [fold(cell) for cell in body[0][:width]]
    if any(as_number(cell) is not None for cell in cells):
        return True
    above_numbers = width > 1 and any(
        len(body) > 1 and all(i < len(row) and as_number(row[i]) is not None for row in body[1:])
        for i in range(width)
    )
    named = all(map(_COLUMN_NAME.fullmatch, cells)) or set(cells) in _COLUMN_PAIRS
    capitalised = [all(cell.strip()[:1].isupper() for cell in row[:width]) for row in body]
    stands_out = len(body) > _LOWER_CASE_ROWS and capitalised[0] and not any(capitalised[1:])
    return not (header.matches or above_numbers or named or stands_out)
