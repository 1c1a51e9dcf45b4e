"""Excel workbooks: the one sheet that has the wanted columns."""

import warnings
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import chain, islice
from typing import IO, Any

import openpyxl
from openpyxl.utils.escape import unescape

from ordersql.errors import InputError
from ordersql.read.cells import Row, Table, as_text, fold
from ordersql.read.headers import HEAD_ROWS, Header, Wanted, find_header, used_width
from ordersql.read.streams import shown


def workbook_table(file: IO[bytes], name: str, wanted: Wanted) -> Table:
    @cache
    def workbook(results: bool) -> Any:
        with warnings.catch_warnings(action="ignore"):  # they concern styles and extensions
            return openpyxl.load_workbook(file, read_only=True, data_only=results)

    try:
        titles = [s.title for s in workbook(False).worksheets if s.sheet_state == "visible"]
    except Exception as error:  # openpyxl lets through whatever its zip and XML readers raise
        raise _damaged(name, error) from None
    sheets = []
    for title in titles:
        cells = _sheet_rows(workbook, title, name)
        head = list(islice(cells, HEAD_ROWS))
        texts = [[as_text(value) for value in row] for row in head]
        if any(map(used_width, texts)):
            sheets.append((find_header(texts, wanted), title, chain(head, cells)))
    if not sheets:
        return Table(name, wanted.positional, lambda picks: iter(()))

    best = max(sheets, key=lambda sheet: _rank(sheet[0], wanted))
    header, title, cells = best
    rivals = [shown(t) for other, t, _ in sheets if _rank(other, wanted) == _rank(header, wanted)]
    if len(rivals) > 1 and header.recognised:
        raise InputError(
            f"{name} has several sheets that could be the table: {', '.join(rivals)}. "
            "Save each one that you want as a file of its own, or hide the others."
        )

    def rows(picks: Sequence[int]) -> Iterator[Row]:
        for number, row in islice(enumerate(cells, 1), header.start, None):
            if any(as_text(value).strip() for value in row):
                yield number, [row[pick] if pick < len(row) else None for pick in picks]

    others = ", ".join(shown(sheet[1]) for sheet in sheets if sheet is not best)
    remark = f"{name}: reading the sheet {shown(title)}, and not {others}." if others else ""
    label = f"{name} (sheet {shown(title)})" if others else name
    return Table(label, header.columns[: used_width(header.columns)], rows, remark=remark)


def _rank(header: Header, wanted: Wanted) -> tuple[bool, ...]:
    """How surely a sheet is the table. Optional columns do not make one sheet beat another."""
    present = {fold(column) for column in header.columns} if header.matches else set()
    complete = all(fold(column) in present for column in wanted.positional or wanted.names[:1])
    return complete, bool(header.matches), header.recognised


def _sheet_rows(workbook: Callable[[bool], Any], title: str, name: str) -> Iterator[list[object]]:
    def numbered(results: bool) -> Iterator[tuple[int, Any]]:
        sheet = workbook(results)[title]
        sheet.reset_dimensions()  # some writers state a wrong size, which would drop rows
        yield from enumerate(sheet.iter_rows())

    results = numbered(True)  # a second pass, which starts only if there is a formula
    try:
        for number, row in numbered(False):
            values = [cell.value for cell in row]
            if any(cell.data_type == "f" for cell in row):
                computed = next(cells for at, cells in results if at == number)
                # With no stored result, it is text that starts with "=" and was never computed.
                values = [
                    value if cell.value is None and cell.data_type == "n" else cell.value
                    for value, cell in zip(values, computed, strict=True)
                ]
            yield [unescape(value) if isinstance(value, str) else value for value in values]
    except Exception as error:
        raise _damaged(name, error) from None


def _damaged(name: str, error: Exception) -> InputError:
    return InputError(
        f"{name} is not an .xlsx workbook, or is damaged or protected by a password ({error}). "
        "Open it and save it again as .xlsx or .csv."
    )
