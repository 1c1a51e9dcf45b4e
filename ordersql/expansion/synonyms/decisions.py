"""The CSV file in which users accept and reject pairs."""

from __future__ import annotations

import codecs
import csv
import io
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from ordersql.errors import InputError
from ordersql.support.files import written_whole
from ordersql.support.inert import for_spreadsheet, for_terminal, from_spreadsheet

ACCEPT, REJECT, UNDECIDED = "accept", "reject", ""
KIND, SYNONYM = "kind", "synonym"
_REQUIRED = ("seed", "term", "decision")


class Decision(NamedTuple):
    seed: str
    term: str
    decision: str = UNDECIDED
    relation: str = KIND
    score: str = ""
    quotation: str = ""


class _Sheet(NamedTuple):
    content: bytes
    columns: list[str]
    delimiter: str
    rows: list[Decision]


def read_decisions(path: Path) -> list[Decision]:
    """The rows in their order; none if the file does not exist yet."""
    return _read(path).rows


def add_decisions(path: Path, rows: Iterable[Decision]) -> None:
    """Appends the pairs that the file lacks. Every byte that is there stays as it is."""
    rows = list(rows)
    sheet = _read(path)
    ending = "\r\n" if b"\r\n" in sheet.content else "\n"
    added = io.StringIO()
    writer = csv.writer(added, delimiter=sheet.delimiter, lineterminator=ending)
    if sheet.content and not sheet.content.endswith((b"\n", b"\r")):
        added.write(ending)
    if not sheet.content.removeprefix(codecs.BOM_UTF8).strip():
        writer.writerow(sheet.columns)
    known = {row[:2] for row in sheet.rows}
    for row in rows:
        if row[:2] not in known:
            cells = (row._asdict().get(column, "") for column in sheet.columns)
            writer.writerow(for_spreadsheet(for_terminal(cell)) for cell in cells)
    try:
        with written_whole(path) as draft:
            draft.write_bytes(sheet.content + added.getvalue().encode())
            if _content(path) != sheet.content:
                raise InputError(f"{path} changed while it was written. Run the command again.")
    except OSError as error:
        raise InputError(f"Cannot write {path}: {error.strerror}. Change --decisions.") from None


def _content(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except FileNotFoundError:
        if not path.parent.is_dir():
            raise InputError(f"There is no folder {path.parent}. Change --decisions.") from None
        return b""
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}. Change --decisions.") from None


def _read(path: Path) -> _Sheet:
    content = _content(path)
    try:
        text = content.decode("utf-8-sig")
    except UnicodeError:
        raise InputError(f"{path} is not UTF-8 text. Save it as CSV in UTF-8.") from None
    if not text.strip():
        return _Sheet(content, list(Decision._fields), ",", [])
    # Spreadsheets write semicolons where the comma is the decimal mark.
    delimiter = max(",;\t", key=text.lstrip().splitlines()[0].count)
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, strict=True)
    records = (cells for cells in reader if any(map(str.strip, cells)))
    try:
        columns = [name.strip().lower() for name in next(records, [])]
        if any(columns.count(name) != 1 for name in _REQUIRED):
            raise InputError(
                f"{path} is no file of decisions: its first row must name the columns seed, term "
                "and decision, once each. Mend it, or name a new file with --decisions."
            )
        rows = [_row(columns, cells, f"Line {reader.line_num} of {path}") for cells in records]
    except csv.Error as error:
        raise InputError(f"Line {reader.line_num} of {path} is not CSV: {error}.") from None
    return _Sheet(content, columns, delimiter, rows)


def _row(columns: list[str], cells: list[str], place: str) -> Decision:
    named = dict(zip(columns, cells, strict=False))
    row = Decision(*(from_spreadsheet(named.get(name, "")).strip() for name in Decision._fields))
    row = row._replace(decision=row.decision.lower(), relation=row.relation.lower() or KIND)
    if not (row.seed and row.term):
        raise InputError(f"{place} needs both a seed and a term.")
    if row.decision not in (ACCEPT, REJECT, UNDECIDED):
        raise InputError(
            f"{place} has the decision {row.decision!r}. Write accept or reject, or leave it empty."
        )
    if row.relation not in (KIND, SYNONYM):
        raise InputError(f"{place} has the relation {row.relation!r}. Write kind or synonym.")
    return row
