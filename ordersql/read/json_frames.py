"""A JSON table with all its keys, as records or in the layouts that pandas and R write."""

from typing import Any, TextIO

import pandas as pd

from ordersql.errors import InputError
from ordersql.read.records import _values
from ordersql.read.streams import shown


def json_frame(text: TextIO, name: str) -> pd.DataFrame:
    records: list[Any] = [value for _, _, value in _values(text, name)]
    if len(records) == 1 and isinstance(records[0], dict):
        records = _unwrapped(records[0])
    for record in records:
        if not isinstance(record, dict):
            raise InputError(
                f"{name} holds {shown(record)}, which is not a JSON object. "
                'Write each row like {"size": "small"}.'
            )
    keys = dict.fromkeys(key for record in records for key in record)
    if not keys:
        raise InputError(f"{name} is empty. Give a table with a JSON object for each row.")
    return pd.DataFrame(
        {key: [record.get(key) for record in records] for key in keys}, dtype=object
    )


def _unwrapped(whole: dict[str, Any]) -> list[Any]:
    """The rows of a file that is one object."""
    lists = [value for value in whole.values() if isinstance(value, list)]
    tables = [rows for rows in lists if rows and all(isinstance(row, dict) for row in rows)]
    if len(tables) == 1:
        return tables[0]
    names, rows = whole.get("columns"), whole.get("data")
    if isinstance(names, list) and isinstance(rows, list):
        return [
            dict(zip(map(str, names), row, strict=True))
            if isinstance(row, list) and len(row) == len(names)
            else row
            for row in rows
        ]
    if len(lists) == len(whole) and len(set(map(len, lists))) == 1:
        return [dict(zip(whole, row, strict=True)) for row in zip(*lists, strict=True)]
    if all(isinstance(column, dict) for column in whole.values()):
        index = dict.fromkeys(row for column in whole.values() for row in column)
        return [{key: column.get(row) for key, column in whole.items()} for row in index]
    return [whole]
