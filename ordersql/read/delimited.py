"""CSV and TSV. The header settles the delimiter, so commas in the text cannot mislead."""

import csv
import re
from collections import deque
from collections.abc import Iterator, Sequence
from itertools import chain, islice

from ordersql.errors import InputError
from ordersql.read.cells import Row, Table
from ordersql.read.headers import HEAD_ROWS, Header, Wanted, find_header, used_width
from ordersql.read.limits import CELL_CHARACTERS
from ordersql.read.streams import shown

Record = tuple[int, list[str]]

_DELIMITERS = "\t,;|"
_WHOLE_LINE = "\uffff"  # not a character, so as a delimiter it splits nothing
_HEAD_CHARACTERS = 2**20
_SEP_LINE = re.compile(r'"?sep=([^"\n])"?[,;\t]*\n?', re.IGNORECASE)


def delimited_table(lines: Iterator[str], name: str, wanted: Wanted) -> Table:
    csv.field_size_limit(max(csv.field_size_limit(), CELL_CHARACTERS))
    head = _head(lines)
    delimiters = _DELIMITERS
    if head and (declared := _SEP_LINE.fullmatch(head[0])):
        delimiters, head[0] = declared[1], "\n"
    header, delimiter, skip = _layout(head, delimiters, wanted)
    columns = header.columns
    body = chain(head[skip:], lines)
    if len(columns) == 1:
        records = _loose_records(body, name, skip, _WHOLE_LINE, 1)
    elif delimiter == "\t":
        records = _loose_records(body, name, skip, delimiter, len(columns))
    else:
        # Typed by hand as `a, "b"`: the space is padding, and the quotes still count.
        first = skip - 1 if header.matches else skip
        padded = any(f"{delimiter} " in line for line in head[first : first + 1])
        records = _strict_records(body, name, skip, delimiter, padded)
    return Table(
        name,
        columns,
        lambda picks: _rows(records, picks, len(wanted.kept), columns, name, delimiter),
        "line",
        decimal_commas=delimiter == ";",
        typed=False,
        remark=header.remark(name),
    )


def _rows(
    records: Iterator[Record],
    picks: Sequence[int],
    kept: int,
    columns: Sequence[str],
    name: str,
    sep: str,
) -> Iterator[Row]:
    """The picked cells. A ragged row passes only if no text can have been cut or shifted."""
    width, named, needed = len(columns), used_width(columns), max(picks[: len(picks) - kept]) + 1

    def ragged(line: int, cells: list[str]) -> InputError:
        return InputError(
            f"{name}, line {line}: expected {width} cells but found {len(cells)} in "
            f"{shown(sep.join(cells))}. Give the row a cell for each column, and put double "
            f"quotes around a cell that holds {sep!r} or a line break."
        )

    usual = 0  # the length of the first row: some programs end every row with a delimiter
    short: Record | None = None
    for line, cells in records:
        if width > 1 and not (cells and cells[0].strip()) and not any(map(str.strip, cells)):
            continue
        length = len(cells)
        usual = usual or length
        if short and len(short[1]) + length - 1 == width:  # one row, broken over two lines
            raise ragged(*short)
        short = (line, cells) if length < named else None
        if length != width:
            shifted = length > width and needed < named and length != usual
            if length < needed or shifted or used_width(cells) > named:
                raise ragged(line, cells)
            cells = cells + [""] * (width - length)
        elif named < width and used_width(cells) > named:
            raise InputError(
                f"{name}, line {line}: {shown(sep.join(cells))} runs on past the last named "
                f"column. Put double quotes around a cell that holds {sep!r}, or name every "
                "column in a header."
            )
        yield line, [cells[pick] for pick in picks]


def _head(lines: Iterator[str]) -> list[str]:
    head, size = [], 0
    for line in islice(lines, HEAD_ROWS):
        head.append(line)
        if (size := size + len(line)) > _HEAD_CHARACTERS:
            break
    return head


def _layout(head: list[str], delimiters: str, wanted: Wanted) -> tuple[Header, str, int]:
    """The header, the delimiter, and the number of lines before the data."""
    layouts = []
    for delimiter in delimiters:
        sample = (line[:_HEAD_CHARACTERS] for line in head)
        reader = csv.reader(sample, delimiter=delimiter, skipinitialspace=True)
        rows, ends = [], [0]
        for row in reader:
            rows.append(row)
            ends.append(reader.line_num)
        header = find_header(rows, wanted)
        layouts.append((header, delimiter, ends[header.start]))
    # Any table passes for a bare list under a delimiter that it does not use.
    if len(wanted.positional) == 1 and any(used_width(h.columns) > 1 for h, _, _ in layouts):
        layouts = [layout for layout in layouts if not layout[0].fit]
    return max(layouts, key=_merit)


def _merit(layout: tuple[Header, str, int]) -> tuple[int, ...]:
    header, _, skip = layout
    return header.matches, header.fit, -skip if header.matches else 0, len(header.columns)


def _strict_records(
    lines: Iterator[str], name: str, done: int, delimiter: str, padded: bool
) -> Iterator[Record]:
    reader = csv.reader(lines, delimiter=delimiter, strict=True, skipinitialspace=padded)
    line = done + 1
    try:
        for cells in reader:
            yield line, cells
            line = done + reader.line_num + 1
    except csv.Error as error:
        raise _bad_quotes(name, line, error) from None


def _loose_records(
    lines: Iterator[str], name: str, done: int, delimiter: str, width: int
) -> Iterator[Record]:
    """Records of a TSV or one-column file, where a quote may be quoting or just part of the text.

    Spreadsheets quote such files as they do CSV, but most programs write the text as it is.
    """
    returned: deque[str] = deque()  # lines that a stray quote seemed to take in

    def remember(taken: list[str]) -> Iterator[str]:
        yield taken[0]
        while following := returned.popleft() if returned else next(lines, ""):
            taken.append(following)
            yield following

    while line := returned.popleft() if returned else next(lines, ""):
        done += 1
        cells = line.removesuffix("\n").split(delimiter)
        if '"' not in line or not any(cell.startswith('"') for cell in cells):
            if not line.isspace():
                yield done, cells
            continue
        taken = [line]
        try:
            quoted = next(csv.reader(remember(taken), delimiter=delimiter, strict=True))
        except csv.Error as error:
            if len(cells) != width or (width == 1 and len(taken) > 1):
                raise _bad_quotes(name, done, error) from None
        else:
            # The lines could each stand as a row; one that starts with a tab is indented text.
            rows = width > 1 and all(
                text.count(delimiter) == width - 1 and text[0] != delimiter for text in taken
            )
            if not rows or (len(quoted) == width and len(taken) == 1):
                yield done, quoted
                done += len(taken) - 1
                continue
            # A quote alone between tabs is a token, as in a file of counts.
            if len(quoted) == width and '"' not in cells[:-1]:
                raise InputError(
                    f"{name}, lines {done} to {done + len(taken) - 1} could be separate rows, or "
                    "one row with a quoted cell. Close the quote on the line where it opens, or "
                    "save the table as CSV, JSON Lines or Parquet."
                )
        returned.extendleft(reversed(taken[1:]))
        yield done, cells


def _bad_quotes(name: str, line: int, error: csv.Error) -> InputError:
    if "field limit" in str(error):
        return InputError(
            f"{name}, line {line}: a cell has over {CELL_CHARACTERS:,} characters. Look for an "
            "unclosed quote, or save a document this long as a .txt file of its own."
        )
    return InputError(
        f"{name}, line {line}: a quoted cell in this row is not closed properly ({error}). "
        'End the cell with a quote, and write each quote inside it as "".'
    )
