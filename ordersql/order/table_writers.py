"""Writes a table so that no value changes, and no text runs as a formula."""

from __future__ import annotations

import csv
import datetime
import json
import math
import re
from collections.abc import Iterator
from decimal import Decimal
from pathlib import Path
from typing import Any

import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq

from ordersql.errors import InputError
from ordersql.order.column_kinds import is_plain_number
from ordersql.read.cells import as_text
from ordersql.read.whole_table import WholeTable
from ordersql.support.inert import for_spreadsheet

_BATCH_ROWS = 2**14
_EXCEL_ROWS, _EXCEL_COLUMNS, _EXCEL_CHARACTERS, _EXCEL_DIGITS = 2**20, 2**14, 2**15 - 1, 15
# What XML cannot hold, and text that looks like Excel's escape for it.
_EXCEL_ESCAPED = re.compile(r"[\x00-\x08\x0b-\x1f\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")
# Not 007, 1.10 or 1e5, which a number would show otherwise.
_EXACT_NUMBER = r"0|-?[1-9]\d*|-?(0|[1-9]\d*)\.(0|\d*[1-9])"


def _write_csv(table: WholeTable, path: Path) -> None:
    with path.open("w", encoding="utf-8", errors="backslashreplace", newline="") as file:
        csv.writer(file).writerows(map(_csv_cell, row) for row in _rows(table.cells))


def _csv_cell(value: object) -> str:
    text = _text(value)
    if isinstance(value, int | float) or (inert := for_spreadsheet(text)) == text:
        return text
    return text if text.strip() == "-" or is_plain_number(text.removesuffix("%")) else inert


def _write_parquet(table: WholeTable, path: Path) -> None:
    cells = _with_numbers(table)
    if cells.columns.has_duplicates:
        twice = cells.columns[cells.columns.duplicated()][0]
        raise InputError(f"Parquet cannot hold two columns named '{twice}'. Write .csv or .xlsx.")
    with path.open("wb") as file:
        pq.write_table(pa.table({str(name): _arrow(cells[name]) for name in cells}), file)


def _arrow(column: pd.Series) -> Any:
    try:
        return pa.array(column, from_pandas=True)
    except (pa.ArrowException, OverflowError):  # a spreadsheet's column may mix types
        return pa.array([None if value is None else _text(value) for value in _values(column)])


def _write_xlsx(table: WholeTable, path: Path) -> None:
    import openpyxl

    n_rows, n_columns = table.cells.shape
    if n_rows >= _EXCEL_ROWS or n_columns > _EXCEL_COLUMNS:
        raise InputError("The table is too large for an Excel sheet. Write .csv or .parquet.")
    with path.open("wb") as file:
        workbook = openpyxl.Workbook(write_only=True)
        sheet = workbook.create_sheet()
        try:
            for row in _rows(_with_numbers(table)):
                sheet.append([_excel_cell(sheet, value) for value in row])
        finally:
            workbook.save(file)  # only this removes openpyxl's temporary file


def _excel_cell(sheet: Any, value: object) -> object:
    from openpyxl.cell import WriteOnlyCell

    is_time = isinstance(value, datetime.date | datetime.time | datetime.timedelta)
    if value is None or isinstance(value, bool) or (is_time and not getattr(value, "tzinfo", None)):
        return value
    text = _EXCEL_ESCAPED.sub(lambda found: f"_x{ord(found[0]):04X}_", _text(value))
    if len(text) > _EXCEL_CHARACTERS:
        raise InputError(f"'{text[:30]}...' is too long for Excel. Write .csv or .parquet.")
    if isinstance(value, int | Decimal):  # Excel would round a long id
        is_number = len(Decimal(value).as_tuple().digits) <= _EXCEL_DIGITS
    else:
        is_number = isinstance(value, float) and math.isfinite(value)
    cell = WriteOnlyCell(sheet, text)
    cell.data_type = "n" if is_number else "s"  # else "=1+1" would be a formula
    return cell if text else None


def _with_numbers(table: WholeTable) -> pd.DataFrame:
    """A CSV file's columns of numbers become numbers, where that loses nothing."""
    cells = table.cells.copy(deep=False)
    for position in range(0 if table.typed else cells.shape[1]):
        column = cells.iloc[:, position]
        if column.dtype.kind != "U":
            continue
        column = column.mask(column == "")
        filled = column.dropna()
        exact = filled.str.fullmatch(f"(?:{_EXACT_NUMBER})") & (filled.str.len() <= _EXCEL_DIGITS)
        if len(filled) and exact.all():
            if not filled.str.contains(".", regex=False).any():
                column = column.astype(pd.ArrowDtype(pa.int64()))
            elif not table.decimal_commas:  # there, 1.234 is over a thousand
                column = column.astype(pd.ArrowDtype(pa.float64()))
        cells.isetitem(position, column.array)
    return cells


def _rows(cells: pd.DataFrame) -> Iterator[tuple[object, ...]]:
    yield tuple(cells.columns)
    for start in range(0, len(cells), _BATCH_ROWS):
        batch = cells.iloc[start : start + _BATCH_ROWS]
        yield from zip(*(_values(column) for _, column in batch.items()), strict=True)


def _values(column: pd.Series) -> list[object]:
    pairs = zip(column.tolist(), column.isna().tolist(), strict=True)
    return [None if missing else value for value, missing in pairs]


def _text(value: object) -> str:
    if isinstance(value, list | dict):
        return json.dumps(value, ensure_ascii=False, default=str)
    return str(value) if isinstance(value, float) else as_text(value)


WRITERS = {".csv": _write_csv, ".parquet": _write_parquet, ".xlsx": _write_xlsx}
