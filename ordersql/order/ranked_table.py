"""Writes a table again, with a column of ranks beside each column whose order is sure."""

from __future__ import annotations

import os
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import pandas as pd

from ordersql.errors import InputError
from ordersql.order.table_columns import Column
from ordersql.order.table_writers import WRITERS
from ordersql.read.whole_table import WholeTable
from ordersql.support.files import written_whole
from ordersql.support.paths import user_path
from ordersql.support.progress import notify
from ordersql.support.wording import listed


def check_output(output: str | os.PathLike[str], table: object) -> Path:
    path = user_path(output)
    if path.suffix.lower() not in WRITERS:
        raise InputError(f"Cannot write {output}. End its name in {listed(list(WRITERS), 'or')}.")
    if path.is_dir() or not path.parent.is_dir():
        raise InputError(f"Cannot write {output}. Name a file in a folder that exists.")
    if path.exists() and _is_input(path, table):
        raise InputError(f"{output} is the table itself. Name another file with --output.")
    return path


def _is_input(path: Path, table: object) -> bool:
    if not isinstance(table, str | os.PathLike):
        return False
    if table == "-":
        return os.path.samestat(path.stat(), os.fstat(0))
    return user_path(table).exists() and path.samefile(user_path(table))


def write_ranked(table: WholeTable, columns: Sequence[Column], path: Path) -> None:
    cells = table.cells.copy(deep=False)
    cells.columns = pd.Index([str(name) for name in cells.columns])
    # From the right, so that the positions still to come stay true.
    for position, name, labels, verdict in sorted(columns, key=lambda each: -each.position):
        if labels and verdict.order:
            places = labels.places(verdict.order)
            ranks = pd.Series(pd.arrays.IntegerArray(places + 1, places < 0), cells.index)
            cells.insert(position + 1, _free_name(f"{name}_rank", cells.columns), ranks)
    if cells.shape == table.cells.shape:
        notify(f"No column has a sure order, so {path.name} has no ranks.")
    if any(name is not None for name in cells.index.names):
        cells = cells.reset_index(allow_duplicates=True)
    try:
        with written_whole(path) as draft:
            WRITERS[path.suffix.lower()](replace(table, cells=cells), draft)
    except OSError as error:
        raise InputError(f"Cannot write {path}: {error.strerror or error}.") from None


def _free_name(name: str, names: pd.Index) -> str:
    """SQL and Excel's tables ignore case."""
    taken = {other.casefold() for other in names}
    candidates = [name, *(f"{name}_{number}" for number in range(2, len(names) + 2))]
    return next(candidate for candidate in candidates if candidate.casefold() not in taken)
