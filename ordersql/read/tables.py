"""The one table reader, for corpora and for gold, pair, seed and term files."""

import io
import logging
import os
import re
import sys
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from itertools import chain, repeat
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias

from ordersql.errors import InputError
from ordersql.read.cells import PADDING, Cell, Table, as_number, has_decimal_commas, not_a_number
from ordersql.read.delimited import delimited_table
from ordersql.read.files import Openable, Source
from ordersql.read.formats import refuse_unless_table
from ordersql.read.headers import Wanted
from ordersql.read.records import json_table
from ordersql.read.streams import extension, open_bytes, open_text, read_lines, shown

if TYPE_CHECKING:
    import pandas as pd

TableLike: TypeAlias = "str | os.PathLike[str] | pd.DataFrame"

FENCE = re.compile(r"\s*(```+|~~~+) ?[\w-]*\s*")  # of a block of code in Markdown
_TOTAL = re.compile(r"(grand |sub)?totals?(\W+[\d., ]*\)?)?|sum", re.IGNORECASE)

log = logging.getLogger("ordersql")


def read_table(
    table: TableLike,
    required: Sequence[str],
    optional: Sequence[str] = (),
    *,
    encoding: str | None = None,
) -> dict[str, list[Any]]:
    """The named columns of a file, of standard input ("-") or of a DataFrame.

    A cell is trimmed text, a list of texts, or None if empty. Optional columns that the table
    lacks are left out. A file with no header and just the required columns is read by position.
    """
    with open_table(table, Wanted([*required, *optional], required), encoding) as opened:
        advice = f"Give it a header row that names the columns {', '.join(required)}."
        found = {column: opened.require(column, advice) for column in required}
        found |= {column: at for column in optional if (at := opened.find(column)) is not None}
        columns: dict[str, list[Cell]] = {column: [] for column in found}
        for number, values in opened.rows(list(found.values())) if found else ():
            for cells, value in zip(columns.values(), values, strict=True):
                cells.append(_trimmed(opened.cell(value, number)))
        if opened.remark:
            log.warning("%s", opened.remark)
        point_out_total(opened.name, [cells[-1] for cells in columns.values() if cells])
        return columns


def point_out_total(name: str, last_row: Sequence[Cell]) -> None:
    """It is kept, since `total` is also a word: partial, complete, total."""
    first = next(filter(None, last_row), None)
    if isinstance(first, str) and _TOTAL.fullmatch(first):
        message = "%s: reading the last row, %s, as data. If it sums up the others, delete it."
        log.warning(message, name, shown(first))


def numbers(values: Sequence[object], column: str, table_name: str) -> list[float]:
    """A column of `read_table` as finite numbers."""
    parsed, commas = [], has_decimal_commas(values)
    for row, value in enumerate(values, 1):
        if (number := as_number(value, commas)) is None:
            raise not_a_number(f"{table_name}, data row {row}", column, value)
        parsed.append(number)
    return parsed


def open_table(
    table: "TableLike | Source", wanted: Wanted, encoding: str | None
) -> AbstractContextManager[Table]:
    if isinstance(table, Source):
        return _open_file(table.path, table.name, wanted, encoding)
    if isinstance(table, str | os.PathLike):
        return _open_file(*locate(table), wanted, encoding)
    # Without pandas loaded, nothing can be a DataFrame.
    if "pandas" not in sys.modules or not isinstance(table, sys.modules["pandas"].DataFrame):
        raise InputError(f"A table must be a path or a DataFrame, not {type(table).__name__}.")
    from ordersql.read.frames import frame_table

    return nullcontext(frame_table(table, wanted))


def locate(given: str | os.PathLike[str]) -> tuple[Path | None, str]:
    """The path, or None for standard input, and the name to use in messages."""
    name = os.fspath(given)
    if not name or "\0" in name:
        raise InputError(f"{name!r} is not a path. Name a file, or - for standard input.")
    if name == "-":
        return None, "standard input"
    return Path(os.path.expanduser(name)), name  # noqa: PTH111 (pathlib raises on `~typo`)


@contextmanager
def _open_file(
    path: Openable | None, name: str, wanted: Wanted, encoding: str | None
) -> Iterator[Table]:
    refuse_unless_table(name)
    suffix = extension(name)
    if suffix in (".parquet", ".pq"):
        from ordersql.read.parquet import open_parquet

        with open_bytes(path, name) as file, open_parquet(file, name) as table:
            yield table
    elif suffix in (".xlsx", ".xlsm"):
        from ordersql.read.workbooks import workbook_table

        with open_bytes(path, name) as file:
            yield workbook_table(file, name, wanted)
    else:
        with open_text(path, name, encoding) as text:
            if suffix in (".json", ".jsonl", ".ndjson"):
                yield json_table(text, name, wanted)
            else:
                yield text_table(read_lines(text, name), name, wanted)


def text_table(lines: Iterator[str], name: str, wanted: Wanted) -> Table:
    """A delimited table; or JSON, which a pipe can bring with no extension to say so."""
    blank, first = _first_line(lines)
    if FENCE.fullmatch(first):
        # Pasted from Markdown. Blank lines keep the numbers of the others.
        lines = ("\n" if FENCE.fullmatch(line) else line for line in lines)
        more, first = _first_line(lines)
        blank += 1 + more
    lines = chain(repeat("\n", blank), [first] if first else [], lines)
    if not extension(name) and starts_json(first):
        return json_table(io.StringIO("".join(lines)), name, wanted)
    return delimited_table(lines, name, wanted)


def _first_line(lines: Iterator[str]) -> tuple[int, str]:
    """The first line that is not empty, after the number of those that are."""
    return next(((at, line) for at, line in enumerate(lines) if line != "\n"), (0, ""))


def starts_json(line: str) -> bool:
    return line.strip() in ("[", "[]") or line.lstrip("[ ").startswith('{"')


def _trimmed(cell: Cell) -> Cell:
    if isinstance(cell, list):
        return [item.strip(PADDING) for item in cell]
    return (cell or "").strip(PADDING) or None
