"""Event logs: a document for each case, with a line for each of its rows, in order of time."""

import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from itertools import groupby, repeat
from operator import itemgetter
from typing import Any, NamedTuple

from ordersql.errors import InputError
from ordersql.read.cells import PADDING, Table, as_text
from ordersql.read.limits import PASSAGE_CHARACTERS
from ordersql.read.metadata import as_metadata, merged_metadata
from ordersql.read.options import ReadOptions
from ordersql.read.passages import Block, Passage, cut
from ordersql.read.streams import shown
from ordersql.read.times import LOCAL, NUMBER, SECOND, read_time

# Among dates, a number in this range is a spreadsheet's serial day: from 1950 to 2099.
_FIRST_SERIAL, _LAST_SERIAL = 18_264, 73_051
_OTHER_NUMBER = "a number that is no spreadsheet date"
_WRITE_ISO = "Write the times like 2024-01-31 15:04:05"

_CREATE = "create table events (name, text, kept, is_number, day_first, month_first)"
_INSERT = "insert into events values (?, ?, ?, ?, ?, ?)"
_FIRST_ROWS = "create table cases as select name, min(rowid) as first from events group by name"
_SERIALS_TO_DATES = f"""
    update events
    set day_first = round(day_first * 86400) * {SECOND},
        month_first = round(month_first * 86400) * {SECOND}
    where is_number
"""
_IN_ORDER = """
    select name, {column} from events inner join cases using (name)
    order by first, {reading}, events.rowid
"""


class _Seen(NamedTuple):
    number: int
    text: str


class _Times:
    """Reads a column of times, and notes what only the whole column can settle."""

    def __init__(self, table: Table, column: str) -> None:
        self._table, self._column = table, column
        self.kinds: dict[str, _Seen] = {}  # the first time of each kind
        self.ruled_out: dict[str, _Seen] = {}  # the first date that a reading cannot take
        self.doubtful: _Seen | None = None  # the first date that can be read in two ways

    def read(self, value: object, number: int) -> tuple[bool, float | None, float | None]:
        time = read_time(value, self._table.decimal_commas)
        if time is None:
            if not as_text(value).strip(PADDING):
                raise InputError(
                    f"{self._table.place(number)}: {self._column} is empty. Fill it in or drop "
                    "the row, or leave out --sort-by to keep the order of the rows."
                )
            raise self.error(_Seen(number, as_text(value)), "which is no time", _WRITE_ISO)
        kind, day_first, month_first = time
        if kind == NUMBER and not _FIRST_SERIAL <= (day_first or 0) < _LAST_SERIAL:
            kind = _OTHER_NUMBER
        if kind not in self.kinds:
            self._meet(kind, _Seen(number, as_text(value)))
        if day_first != month_first:
            seen = _Seen(number, as_text(value))
            if day_first is None or month_first is None:
                self._rule_out("day_first" if day_first is None else "month_first", seen)
            else:
                self.doubtful = self.doubtful or seen
        return time.kind == NUMBER, day_first, month_first

    def error(self, seen: _Seen, problem: str, fix: str) -> InputError:
        place = self._table.place(seen.number)
        return InputError(f"{place}: {self._column} is {shown(seen.text)}, {problem}. {fix}.")

    def _meet(self, kind: str, seen: _Seen) -> None:
        for other, earlier in self.kinds.items():
            if {kind, other} not in ({NUMBER, LOCAL}, {NUMBER, _OTHER_NUMBER}):
                problem = f"{kind}, but {self._quoted(earlier)}, {other}"
                fix = f"{_WRITE_ISO}, with an offset such as +01:00 on all or on none"
                raise self.error(seen, problem, fix)
        self.kinds[kind] = seen

    def _rule_out(self, reading: str, seen: _Seen) -> None:
        self.ruled_out.setdefault(reading, seen)
        for other, earlier in self.ruled_out.items():
            if other != reading:
                problem = f"but {self._quoted(earlier)}, with the day and month the other way round"
                raise self.error(seen, problem, _WRITE_ISO)

    def _quoted(self, seen: _Seen) -> str:
        return f"{self._table.unit} {seen.number} has {shown(seen.text)}"


def read_cases(table: Table, picks: Sequence[int], options: ReadOptions) -> Iterator[Passage]:
    """`picks` are the columns of the text, the case, the time if there is one, and those kept."""
    times = _Times(table, options.sort_by or "")
    try:
        # With no name, it is a private file that sorts in a few megabytes and vanishes on closing.
        with closing(sqlite3.connect("", check_same_thread=False)) as log:
            log.execute(_CREATE)
            log.executemany(_INSERT, _events(table, picks, options, times))
            log.execute(_FIRST_ROWS)
            reading = _settle(log, times)
            metadata: Iterator[str | None] = repeat(None)
            if options.keep:
                metadata = (merged_metadata(kept) for _, kept in _cases(log, "kept", reading))
            for name, texts in _cases(log, "text", reading):
                yield from _passages(name, texts, next(metadata))
    except sqlite3.OperationalError as error:
        raise InputError(
            f"Cannot sort {table.name} in a temporary file ({error}). "
            "Set TMPDIR to a folder with room for it."
        ) from None


def _events(
    table: Table, picks: Sequence[int], options: ReadOptions, times: _Times
) -> Iterator[tuple[object, ...]]:
    for number, values in table.rows(picks):
        if not (name := table.text(values[1], number).strip(PADDING)):
            fix = "Give each row its case"
            if table.name == "the DataFrame":
                fix += "; pandas reads a case named NA as missing, unless keep_default_na=False"
            raise InputError(f"{table.place(number)}: {options.group_by} is empty. {fix}.")
        kept = None
        if options.keep:
            kept = as_metadata(table, number, options.keep, values[-len(options.keep) :])
        time = times.read(values[2], number) if options.sort_by else (False, 0, 0)
        line = " ".join(table.document(values[0], number).splitlines()).strip(PADDING)
        yield name, line, kept, *time


def _settle(log: sqlite3.Connection, times: _Times) -> str:
    """The reading of the dates to sort by."""
    if times.kinds.keys() == {NUMBER, LOCAL}:
        log.execute(_SERIALS_TO_DATES)
    if times.doubtful and not times.ruled_out:
        orders = [
            log.execute(_IN_ORDER.format(column="events.rowid", reading=reading))
            for reading in ("day_first", "month_first")
        ]
        for one, other in zip(*orders, strict=True):
            if one != other:
                problem = (
                    "and no date in the column shows whether the day or the month comes first, "
                    f"which changes the order of case {shown(one[0])}"
                )
                raise times.error(times.doubtful, problem, _WRITE_ISO)
    return "month_first" if "day_first" in times.ruled_out else "day_first"


def _cases(
    log: sqlite3.Connection, column: str, reading: str
) -> Iterator[tuple[str, Iterator[Any]]]:
    rows = log.execute(_IN_ORDER.format(column=column, reading=reading))
    for name, group in groupby(rows, itemgetter(0)):
        yield name, map(itemgetter(1), group)


def _passages(name: str, lines: Iterable[str], metadata: str | None) -> Iterator[Passage]:
    texts: list[str] = []
    blocks: list[Block] = []
    size, continues = 0, False
    for place, line in enumerate(filter(None, lines)):
        is_long = len(line) >= PASSAGE_CHARACTERS
        for text in [p.text for p in cut(name, [line + "\n"])] if is_long else [line + "\n"]:
            if size + len(text) > PASSAGE_CHARACTERS:
                yield Passage(name, "".join(texts), continues, None, metadata, blocks)
                texts, blocks, size, continues, metadata = [], [], 0, True, None
            if length := len(text.removesuffix("\n")):
                blocks.append(Block(size, size + length, "event", place=place))
            texts.append(text)
            size += len(text)
    yield Passage(name, "".join(texts), continues, None, metadata, blocks)
