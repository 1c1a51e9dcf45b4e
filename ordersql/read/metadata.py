"""The kept cells of a row, as a JSON object."""

import datetime
import json
import math
import sys
from collections.abc import Iterable, Mapping, Sequence
from decimal import Decimal
from itertools import groupby

from ordersql.errors import InputError
from ordersql.read.cells import PADDING, Table
from ordersql.read.streams import encodable

_EXACT_INTEGERS = 2**53  # up to here, a float holds every integer
_ENCODER = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"))


def as_metadata(table: Table, number: int, names: Sequence[str], values: Sequence[object]) -> str:
    def plain(value: object) -> object:
        match value:
            case str():
                return value if table.typed else value.strip(PADDING) or None
            case None | int():
                return value
            case float() | Decimal():
                return _number(value)
            case Mapping():
                return {table.text(key, number): plain(item) for key, item in value.items()}
            case list() | tuple():
                return [plain(item) for item in value]
            case set() | frozenset():
                return plain(sorted(value, key=str))
        pandas = sys.modules.get("pandas")
        if pandas and (value is pandas.NA or value is pandas.NaT):
            return None
        if isinstance(value, datetime.date | datetime.time):
            # Excel and pandas store a date as its midnight.
            return value.isoformat().removesuffix("T00:00:00")
        if hasattr(value, "tolist"):  # NumPy's arrays and scalars
            return plain(value.tolist())
        return table.text(value, number)

    try:
        return encodable(_ENCODER.encode(dict(zip(names, map(plain, values), strict=True))))
    except RecursionError:
        raise InputError(
            f"{table.place(number)}: a kept cell is nested too deeply. Flatten it."
        ) from None


def merged_metadata(rows: Iterable[str]) -> str:
    """For each column of several rows: its one value, or the list of its distinct ones."""
    columns: dict[str, dict[str, object]] = {}
    for row, _ in groupby(rows):  # a case's own columns are the same in all its rows
        for name, value in json.loads(row).items():
            distinct = columns.setdefault(name, {})
            if value is not None:
                distinct[repr(value)] = value
    values = {name: list(distinct.values()) or [None] for name, distinct in columns.items()}
    return _ENCODER.encode({name: v if len(v) > 1 else v[0] for name, v in values.items()})


def _number(value: float | Decimal) -> float | None:
    if not math.isfinite(value):
        return None
    # One missing value makes pandas store a column of integers as floats.
    exact = isinstance(value, Decimal) or abs(value) <= _EXACT_INTEGERS
    return int(value) if exact and value == int(value) else float(value)
