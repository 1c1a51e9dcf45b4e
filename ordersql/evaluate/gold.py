"""Reads the gold files of the expansion evaluations."""

from __future__ import annotations

import os
import re
from collections import defaultdict
from pathlib import Path
from typing import Any

from ordersql.errors import InputError
from ordersql.read.tables import TableLike, read_table


def name_of(table: TableLike) -> str:
    return Path(table).name if isinstance(table, str | os.PathLike) else "the data frame"


def read_filled(
    table: TableLike, required: list[str], optional: list[str], encoding: str | None
) -> dict[str, list[Any]]:
    """Like `read_table`, for a table with at least one row and one text in each required cell."""
    columns = read_table(table, required, optional, encoding=encoding)
    if not columns[required[0]]:
        raise InputError(f"There are no rows in {name_of(table)}.")
    for column in required:
        for row, cell in enumerate(columns[column], 1):
            if not isinstance(cell, str):
                raise InputError(f"{name_of(table)}, data row {row}: `{column}` must hold a term.")
    return columns


def read_seeds(table: TableLike, topic: str, encoding: str | None) -> dict[str, list[str]]:
    """The seeds of each event or category, where `topic` names that column."""
    columns = read_filled(table, [topic, "seed"], [], encoding)
    seeds = defaultdict(list)
    for name, seed in zip(columns[topic], columns["seed"], strict=True):
        seeds[name].append(seed)
    return dict(sorted(seeds.items()))


def read_labelled(
    table: TableLike, column: str, encoding: str | None
) -> tuple[list[str], list[set[str]]]:
    """The texts, and the set of labels that `column` gives each."""
    columns = read_table(table, ["text", column], encoding=encoding)
    if not columns["text"]:
        raise InputError(f"There are no rows in {name_of(table)}.")
    texts = [" ".join(text) if isinstance(text, list) else text or "" for text in columns["text"]]
    return texts, [_labels(cell) for cell in columns[column]]


def _labels(cell: str | list[str] | None) -> set[str]:
    """A list; or, in a text cell, a list as JSON or Python prints it, or names parted by , ; |"""
    if isinstance(cell, list):
        return set(cell)
    return {name.strip(" []'\"") for name in re.split("[,;|]", cell or "")} - {""}
