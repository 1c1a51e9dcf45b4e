"""What every table format is reduced to: named columns, and rows of text cells."""

import datetime
import math
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from ordersql.errors import InputError
from ordersql.read.limits import CELL_CHARACTERS
from ordersql.read.streams import encodable, shown

if TYPE_CHECKING:
    import pyarrow as pa

Cell = str | list[str] | None
Row = tuple[int, Sequence[object]]  # the line or row number, and the values

_LISTED_COLUMNS = 30
_LAST_SPACE = ord("\u3000")  # Unicode has no white space after the ideographic one

# White space, and the invisible marks that exports and pasting leave at the ends of a cell.
PADDING = "".join(filter(str.isspace, map(chr, range(_LAST_SPACE + 1))))
PADDING += "\0\u200b\u200e\u200f\ufeff"

# A number such as 1.200 has a thousands separator if its file has decimal commas.
GROUPED = r"^[1-9]\d{0,2}\.\d{3}$"

_NUMBER = re.compile(r"[+-]?(?:\d+[.,]?\d*|[.,]\d+)(?:[eE][+-]?\d+)?")
_THOUSANDS = re.compile(r"[+-]?[1-9]\d{0,2},\d{3}")


@dataclass(frozen=True)
class Table:
    """An open table. `rows` and `batches` take the positions of the columns to read."""

    name: str
    columns: Sequence[str]
    rows: Callable[[Sequence[int]], Iterator[Row]]
    unit: str = "row"  # what a row's number counts
    batches: "Callable[[Sequence[int]], Iterator[pa.RecordBatch]] | None" = None
    decimal_commas: bool = False  # likely, as in a file delimited by semicolons
    typed: bool = True  # false if the format stores every cell as text
    remark: str = ""  # something left unread, or in doubt, that the user should hear of
    parents: Mapping[str, str] = field(default_factory=dict)  # of nested columns: `a` for `a.b`

    def find(self, column: str) -> int | None:
        """The position of a column: the one spelled so, or one alike but for case or spaces."""
        found = [i for i, name in enumerate(self.columns) if name == column] or [
            i for i, name in enumerate(self.columns) if fold(name) == fold(column)
        ]
        if len(found) > 1:
            raise InputError(
                f"{self.name} has {len(found)} columns named {shown(column)}. Rename all but one."
            )
        return found[0] if found else None

    def require(self, column: str, advice: str) -> int:
        position = self.find(column)
        if position is None:
            raise InputError(
                f"{self.name} has no column {shown(column)}; {self._listing(column)}. {advice}"
            )
        return position

    def _listing(self, wanted: str) -> str:
        names = [name for name in self.columns if name.strip()]
        if len(names) > _LISTED_COLUMNS:
            last_part = fold(wanted).rpartition(".")[2]
            names.sort(key=lambda name: last_part not in fold(name))
        return f"its columns are {listed_columns(names)}" if names else "it is empty"

    def left_out(self, picks: Sequence[int]) -> list[str]:
        """The other columns. An object is named as a whole, unless a part of it is picked."""
        picked, opened = {self.columns[pick] for pick in picks}, set()
        for name in picked:
            while name in self.parents:
                opened.add(name := self.parents[name])
        others = (name for name in self.columns if name not in picked and name not in opened)
        opened -= picked
        names = (n for n in others if n not in self.parents or self.parents[n] in opened)
        return [encodable(trimmed) for name in names if (trimmed := name.strip(PADDING))]

    def place(self, number: int) -> str:
        return f"{self.name}, {self.unit} {number}"

    def cell(self, value: object, number: int) -> Cell:
        """A value as text, or as a list of texts; None if it is empty."""
        if isinstance(value, list | tuple | set):
            return [text for item in value if (text := self.text(item, number))]
        return self.text(value, number) or None

    def document(self, value: object, number: int) -> str:
        """A value as the text of a document."""
        if len(text := self.text(value, number)) > CELL_CHARACTERS:
            raise InputError(
                f"{self.place(number)}: the text has over {CELL_CHARACTERS:,} characters. "
                "Save a document this long as a .txt file of its own."
            )
        return text

    def text(self, value: object, number: int) -> str:
        """A single value as text; "" if it is empty."""
        if isinstance(value, str):
            return encodable(value)
        if type(value) is int:  # as most ids are; the checks below are slow
            return str(value)
        if isinstance(value, list | tuple | set | Mapping):
            raise InputError(
                f"{self.place(number)}: {shown(value)} is a list or an object, where text belongs. "
                "Give each row one plain value in this column."
            )
        if isinstance(value, bytes):
            try:
                return value.decode()
            except UnicodeDecodeError:
                raise InputError(
                    f"{self.place(number)}: {shown(value)} is not UTF-8. Store the column as text."
                ) from None
        return as_text(value)


def listed_columns(names: Sequence[str]) -> str:
    more = ", ..." if len(names) > _LISTED_COLUMNS else ""
    return ", ".join(map(shown, names[:_LISTED_COLUMNS])) + more


def as_text(value: object) -> str:
    """A typed value as the user sees it in a spreadsheet: 3.0 is 3, and a date has no time."""
    if value is None:
        return ""
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, float):
        return "" if math.isnan(value) else str(value).removesuffix(".0")
    if isinstance(value, datetime.datetime):
        return str(value).removesuffix(" 00:00:00")
    return str(value)


def fold(name: str) -> str:
    """A column name without its case or padding, and with `_` for its spaces and hyphens."""
    return re.sub(r"[\s-]+", "_", name.strip(PADDING).casefold())


def as_number(value: object, decimal_commas: bool = False) -> float | None:
    """A finite number, with a decimal point or comma. `1,234` could be either, so it is None."""
    if decimal_commas and isinstance(value, str) and re.match(GROUPED, value.strip(PADDING)):
        return None
    text = as_text(value).strip(PADDING).replace("\u2212", "-")
    if not _NUMBER.fullmatch(text) or _THOUSANDS.fullmatch(text):
        return None
    number = float(text.replace(",", "."))
    return number if math.isfinite(number) else None


def has_decimal_commas(values: Iterable[object]) -> bool:
    return any(isinstance(value, str) and "," in value and as_number(value) for value in values)


def not_a_number(place: str, column: str, value: object) -> InputError:
    found = shown(value) if as_text(value).strip() else "empty"
    return InputError(
        f"{place}: {column} is {found}, but must be a plain number. "
        "Write it like 1234 or 0.5, with no thousands separator or unit."
    )
