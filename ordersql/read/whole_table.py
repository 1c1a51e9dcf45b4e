"""All the columns of a table, with every cell as it was stored."""

from __future__ import annotations

import csv
import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from statistics import multimode

import pandas as pd
import pyarrow as pa

from ordersql.errors import InputError
from ordersql.read.cells import PADDING, Table, as_text
from ordersql.read.headers import HEAD_ROWS, Wanted, used_width
from ordersql.read.json_frames import json_frame
from ordersql.read.streams import extension, open_text, read_lines
from ordersql.read.tables import TableLike, locate, open_table

_BATCH_ROWS = 2**14
_ANY_COLUMN = "<column>"  # the reader must be given a name to look for
_HEAD_CHARACTERS = 2**11  # of a line; all of them stay below the csv module's limit on a cell


@dataclass(frozen=True)
class WholeTable:
    cells: pd.DataFrame
    from_file: bool = True
    typed: bool = True  # false if the format stores numbers as text
    decimal_commas: bool = False
    remark: str = ""

    def labels(self) -> pd.DataFrame:
        """The cells as labels: in a file, a blank is missing, and 2 beside "3+" is text."""
        if not self.from_file:
            return self.cells
        labels = self.cells.copy(deep=False)
        for position in range(labels.shape[1]):
            labels.isetitem(position, _as_labels(labels.iloc[:, position]).array)
        return labels


def read_whole(table: TableLike, names: Sequence[str], encoding: str | None) -> WholeTable:
    """`names` are columns that it should have, which help to find the header and the sheet."""
    if isinstance(table, pd.DataFrame):
        return WholeTable(table, from_file=False)
    path, name = locate(table)
    if extension(name) in (".json", ".jsonl", ".ndjson"):
        with open_text(path, name, encoding) as text:
            return WholeTable(json_frame(text, name))
    wanted = Wanted([*names, *_likely_names(table, encoding), _ANY_COLUMN])
    with open_table(table, wanted, encoding) as opened:
        if not opened.columns:
            raise InputError(f"{name} is empty. Give a table with a header row.")
        cells = pd.DataFrame(dict(enumerate(_columns(opened))))
        cells.columns = pd.Index(opened.columns)
        return WholeTable(cells, True, opened.typed, opened.decimal_commas, opened.remark)


def _likely_names(table: str | os.PathLike[str], encoding: str | None) -> list[str]:
    """The reader finds a header by its names, so here is a guess at them.

    It is the first row of the usual width, if only titles or a block of notes stand above it.
    """
    path, name = locate(table)
    if not (path and path.is_file() and extension(name) in (".csv", ".tsv")):
        return []
    with open_text(path, name, encoding) as text:
        lines = [line[:_HEAD_CHARACTERS] for line in islice(read_lines(text, name), HEAD_ROWS)]
    readings = [list(csv.reader(lines, delimiter=delimiter)) for delimiter in "\t,;"]
    rows = max(readings, key=_usual_width)
    if (width := _usual_width(rows)) < 2:
        return []
    for at, row in enumerate(rows):
        if len(row) >= width and not _is_title(row):
            set_apart = all(map(_is_title, rows[:at])) or not used_width(rows[at - 1])
            return [cell for cell in row if cell.strip()] if set_apart else []
    return []


def _is_title(row: Sequence[str]) -> bool:
    """A spreadsheet pads a title with empty cells. `#` alone heads a column of row numbers."""
    return used_width(row) <= 1 or (row[0].startswith("# ") and ":" in row[0])


def _usual_width(rows: Sequence[Sequence[str]]) -> int:
    return max(multimode(len(row) for row in rows if row), default=0)


def _columns(table: Table) -> list[pd.Series]:
    picks = range(len(table.columns))
    if table.typed and not table.batches:
        rows = [values for _, values in table.rows(picks)]
        return [pd.Series([row[pick] for row in rows], dtype=object) for pick in picks]
    batches = list(table.batches(picks) if table.batches else _text_batches(table))
    if not batches:
        return [pd.Series([], dtype=object) for _ in picks]
    columns = pa.Table.from_batches(batches).columns
    return [pd.Series(pd.arrays.ArrowExtensionArray(column)) for column in columns]


def _text_batches(table: Table) -> Iterator[pa.RecordBatch]:
    """Arrow holds text in a fraction of the memory that Python's strings take."""
    rows = (values for _, values in table.rows(range(len(table.columns))))
    while batch := list(islice(rows, _BATCH_ROWS)):
        columns = [pa.array(cells, pa.large_string()) for cells in zip(*batch, strict=True)]
        yield pa.record_batch(columns, names=list(table.columns))


def _as_labels(column: pd.Series) -> pd.Series:
    if isinstance(column.dtype, pd.ArrowDtype):
        stored = column.dtype.pyarrow_dtype
        if pa.types.is_dictionary(stored):
            column = column.astype(pd.ArrowDtype(stored.value_type))
        if column.dtype.kind != "U":
            return column
    elif any(isinstance(value, str) for value in column):
        column = column.map(as_text).astype(pd.ArrowDtype(pa.large_string()))
    else:
        return column
    column = column.str.strip(PADDING)
    return column.mask((column == "").fillna(False))
