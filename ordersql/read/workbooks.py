"""Excel workbooks: the one sheet that has the wanted columns."""

import re
import warnings
import zipfile
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import chain, islice
from typing import IO, Any, NamedTuple

import openpyxl
from openpyxl.utils.cell import range_boundaries
from openpyxl.utils.escape import unescape

from ordersql.errors import InputError
from ordersql.read.cells import Row, Table, as_text, fold
from ordersql.read.headers import HEAD_ROWS, Header, Wanted, find_header, used_width
from ordersql.read.streams import shown

_STRICT = b"purl.oclc.org/ooxml/spreadsheetml"  # openpyxl finds no sheets in this namespace
_CHUNK_BYTES = 2**20
_TAG_BYTES = 100
_MERGED = re.compile(rb"""mergeCell\s+ref=["']([A-Z]{1,3}[1-9]\d{0,6}:[A-Z]{1,3}\d{1,7})["']""")
# Libraries store any text that starts with "=" as a formula. A real one names a cell, calls a
# function, or is made of constants.
_FORMULA = re.compile(r"""\b[A-Za-z]{1,3}\$?\d+\b|\w[(\[]|^="|^=[(+-]*\d[-+*/^%().\d ]*$""")


class _Uncomputed(NamedTuple):
    """A formula with no stored result."""

    cell: str
    formula: str

    def __str__(self) -> str:
        return self.formula


def workbook_table(file: IO[bytes], name: str, wanted: Wanted) -> Table:
    @cache
    def workbook(results: bool) -> Any:
        with warnings.catch_warnings(action="ignore"):  # they concern styles and extensions
            return openpyxl.load_workbook(file, read_only=True, data_only=results)

    try:
        _refuse_strict(file, name)
        titles = [s.title for s in workbook(False).worksheets if s.sheet_state == "visible"]
    except InputError:
        raise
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
        merged = _merged_down(workbook(False)[title], name)
        above: dict[int, tuple[int, object]] = {}  # by column: a merged cell's last row and value
        for number, row in islice(enumerate(cells, 1), header.start, None):
            values = [row[pick] if pick < len(row) else None for pick in picks]
            for at, pick in enumerate(picks):
                if last := merged.get((number, pick)):
                    above[pick] = last, values[at]
                elif pick in above and number <= above[pick][0]:
                    values[at] = above[pick][1]
                if isinstance(value := values[at], _Uncomputed):
                    raise InputError(
                        f"{label}, cell {value.cell}: the formula {shown(value)} has no stored "
                        "result. Open the workbook in a spreadsheet program and save it again."
                    )
            if any(as_text(value).strip() for value in row):
                yield number, values

    others = ", ".join(shown(sheet[1]) for sheet in sheets if sheet is not best)
    remark = f"{name}: reading the sheet {shown(title)}, and not {others}." if others else ""
    label = f"{name} (sheet {shown(title)})" if others else name
    remark = f"{remark} {header.remark(label)}".strip()
    return Table(label, header.columns[: used_width(header.columns)], rows, remark=remark)


def _refuse_strict(file: IO[bytes], name: str) -> None:
    with zipfile.ZipFile(file) as package:
        if "xl/workbook.xml" not in package.namelist():
            return
        with package.open("xl/workbook.xml") as part:
            if _STRICT in part.read(_CHUNK_BYTES):
                raise InputError(
                    f"{name} is saved as Strict Open XML, which cannot be read. "
                    "Save it as an ordinary Excel Workbook (.xlsx), or as .csv."
                )


def _merged_down(sheet: Any, name: str) -> dict[tuple[int, int], int]:
    """The last row of each merged cell, by its first row (from 1) and column (from 0).

    They are listed after the rows, and openpyxl tells them only of a sheet that it holds whole.
    """
    merged, chunk = {}, b""
    try:
        with sheet._get_source() as xml:
            while more := xml.read(_CHUNK_BYTES):
                chunk = chunk[-_TAG_BYTES:] + more
                for cells in _MERGED.findall(chunk):
                    column, first, _, last = range_boundaries(cells.decode())
                    merged[first, column - 1] = last
    except Exception as error:
        raise _damaged(name, error) from None
    return merged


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
                values = [_result(*pair) for pair in zip(row, computed, strict=True)]
            yield [unescape(value) if isinstance(value, str) else value for value in values]
    except Exception as error:
        raise _damaged(name, error) from None


def _result(written: Any, computed: Any) -> object:
    if written.data_type != "f" or computed.value is not None or computed.data_type != "n":
        return computed.value
    formula = written.value
    if isinstance(formula, str) and not _FORMULA.search(formula):
        return formula
    # An array formula or a data table is an object.
    text = formula if isinstance(formula, str) else getattr(formula, "text", None)
    return _Uncomputed(written.coordinate, text or "=")


def _damaged(name: str, error: Exception) -> InputError:
    return InputError(
        f"{name} is not an .xlsx workbook, or is damaged or protected by a password ({error}). "
        "Open it and save it again as .xlsx or .csv."
    )
