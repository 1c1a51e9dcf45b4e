"""Orders the text columns of a table."""

from __future__ import annotations

import os
from collections.abc import Hashable, Iterable, Mapping, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from typing import NamedTuple

import numpy as np
import pandas as pd

from ordersql.errors import InputError
from ordersql.order.column_kinds import NOT_TEXT, glance, why_no_scale
from ordersql.order.column_labels import ColumnLabels
from ordersql.order.verdict import Answer, Orderer, Verdict, ask, judge
from ordersql.read.cells import Table

# Planning a query takes one core, and running it all of them, so more threads gain little.
_MOST_THREADS = 4


class Column(NamedTuple):
    position: int
    name: Hashable
    labels: ColumnLabels | None  # None if it was passed over
    verdict: Verdict


def position_of(name: Hashable, frame: pd.DataFrame) -> int:
    """A name may differ from the column's in case or spacing."""
    table = Table("The table", [str(column) for column in frame.columns], lambda picks: iter(()))
    return table.require(str(name), "Name one of them.")


def order_columns(
    frame: pd.DataFrame,
    order: Orderer,
    named: Sequence[Hashable] = (),
    first: Mapping[str, str] | None = None,
) -> list[Column]:
    """Every text column; or those `named`, which are tried whatever they look like."""
    starts = {position_of(name, frame): label for name, label in (first or {}).items()}
    if not all(isinstance(label, str) for label in starts.values()):
        raise InputError(f"`first` must map each column to a label, not {first!r:.60}.")
    positions = dict.fromkeys(position_of(name, frame) for name in named) or range(frame.shape[1])
    read: dict[int, ColumnLabels | str] = {}
    answers: dict[tuple[str, ...], Future[Answer]] = {}
    pool = ThreadPoolExecutor(min(os.cpu_count() or 1, _MOST_THREADS))
    try:
        for position in positions:
            labels = read[position] = _labels_or_reason(frame.iloc[:, position], bool(named))
            if isinstance(labels, ColumnLabels) and labels.terms not in answers:
                answers[labels.terms] = pool.submit(ask, order, labels.terms)
        columns = []
        for position, labels in read.items():
            name = frame.columns[position]
            if isinstance(labels, ColumnLabels):
                verdict = judge(labels, answers[labels.terms].result(), starts.get(position))
                columns.append(Column(position, name, labels, verdict))
            elif named or labels != NOT_TEXT:
                columns.append(Column(position, name, None, Verdict(reason=labels)))
        return columns
    finally:
        pool.shutdown(cancel_futures=True)


def _labels_or_reason(column: pd.Series, named: bool) -> ColumnLabels | str:
    if (reason := glance(column)) and (reason == NOT_TEXT or not named):
        return reason
    try:
        labels = ColumnLabels.of(column)
    except InputError as error:
        return str(error)
    n_values = int(np.count_nonzero(labels.codes >= 0))
    if (reason := why_no_scale(labels.labels, n_values)) and (reason == NOT_TEXT or not named):
        return reason
    return labels if len(labels.terms) > 1 else "It has fewer than two labels."


def report(columns: Iterable[Column]) -> pd.DataFrame:
    """What `columns` returns."""
    rows = []
    for _, name, _, verdict in columns:
        result = verdict.result
        chances = (result.confidence, result.direction_confidence) if result else (None, None)
        basis = list(result.basis) if result else []
        rows.append((name, verdict.order, *chances, basis, [*verdict.non_answers], verdict.reason))
    numbers = ["confidence", "direction_confidence"]
    names = ["column", "order", *numbers, "basis", "non_answers", "reason"]
    return pd.DataFrame(rows, columns=names, dtype=object).astype(dict.fromkeys(numbers, float))
