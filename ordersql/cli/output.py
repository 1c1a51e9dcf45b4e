"""Prints results: tables for people, JSON and CSV for programs."""

import csv
import json
import math
import shutil
import sys
import textwrap
from decimal import Decimal
from itertools import zip_longest
from typing import Any

from rich.cells import cell_len

from ordersql.cli.options import Format
from ordersql.support.inert import for_spreadsheet, for_terminal
from ordersql.support.rows import Rows

_GAP = "  "
_NARROWEST_COLUMN = 16
_ROUNDS_TO_ZERO = 0.00005  # at four decimals


def say(message: str = "") -> None:
    """To stderr, where it stays out of piped results."""
    sys.stdout.flush()
    print(for_terminal(message, keep_lines=True), file=sys.stderr)


def print_line(text: str = "") -> None:
    print(for_terminal(text))


def print_rows(rows: Rows, output: Format) -> None:
    if output is Format.JSON:
        print_json(rows.records())
    elif output is Format.CSV:
        writer = csv.writer(sys.stdout, lineterminator="\n")
        on_screen = sys.stdout.isatty()
        writer.writerows([_csv_cell(v, on_screen) for v in row] for row in [rows[0], *rows[1]])
    else:
        _print_table(rows)


def print_json(value: Any) -> None:
    text = json.dumps(_jsonable(value), ensure_ascii=False, indent=2, default=str)
    # JSON escapes the C0 controls itself; the rest become escapes that it reads back.
    print(for_terminal(text, keep_lines=True))


def _jsonable(value: Any) -> Any:
    if isinstance(value, float | Decimal):
        return float(value) if math.isfinite(value) else None
    if isinstance(value, dict):
        return {str(key): _jsonable(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_jsonable(item) for item in value]
    return value


def _csv_cell(value: Any, on_screen: bool) -> Any:
    if isinstance(value, list | dict):
        value = json.dumps(_jsonable(value), ensure_ascii=False, default=str)
    if not isinstance(value, str):
        return value
    return for_spreadsheet(for_terminal(value, keep_lines=True) if on_screen else value)


def _print_table(rows: Rows) -> None:
    columns = list(zip(*rows.values, strict=True)) or [() for _ in rows.columns]
    numeric = [any(map(_is_number, column)) for column in columns]
    cells = [
        [for_terminal(name), *_table_cells(column)]
        for name, column in zip(rows.columns, columns, strict=True)
    ]
    widths = [max(map(cell_len, column)) for column in cells]
    if sys.stdout.isatty():
        _shrink(widths, numeric, shutil.get_terminal_size().columns)
    for column, width in zip(cells, widths, strict=True):
        column.insert(1, "-" * width)
    for row in zip(*cells, strict=True):
        wrapped = [
            [cell] if len(cell) <= width else textwrap.wrap(cell, width)
            for cell, width in zip(row, widths, strict=True)
        ]
        for line in zip_longest(*wrapped, fillvalue=""):
            print(_GAP.join(map(_pad, line, widths, numeric)).rstrip())


def _shrink(widths: list[int], numeric: list[bool], available: int) -> None:
    """Narrows the widest text column until the table fits; its cells then wrap."""
    text_columns = [column for column, is_numeric in enumerate(numeric) if not is_numeric]
    for column in text_columns:
        widths[column] = min(widths[column], available)
    while text_columns and sum(widths) + len(_GAP) * (len(widths) - 1) > available:
        widest = max(text_columns, key=widths.__getitem__)
        if widths[widest] <= _NARROWEST_COLUMN:
            return
        widths[widest] -= 1


def _is_number(value: Any) -> bool:
    return isinstance(value, int | float | Decimal) and not isinstance(value, bool)


def _table_cells(column: tuple[Any, ...]) -> list[str]:
    whole = all(value.is_integer() for value in column if isinstance(value, float))
    counts = whole and any(isinstance(value, float) and abs(value) > 1 for value in column)
    return [_table_cell(value, counts) for value in column]


def _table_cell(value: Any, is_count: bool) -> str:
    if value is None:
        return ""
    if isinstance(value, float):
        tiny = 0 < abs(value) < _ROUNDS_TO_ZERO
        return format(value, ".0f" if is_count else ".1e" if tiny else "z.4f")
    return for_terminal(str(value).lower() if isinstance(value, bool) else str(value))


def _pad(text: str, width: int, right_aligned: bool) -> str:
    space = " " * (width - cell_len(text))
    return space + text if right_aligned else text + space
