"""Measures how well the scores pick out the pairs in which the narrow term implies the broad."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from ordersql.errors import InputError
from ordersql.evaluate import metrics
from ordersql.evaluate.gold import name_of, read_filled
from ordersql.evaluate.metrics import Array, Estimate
from ordersql.expansion.score import score_pairs
from ordersql.read.tables import TableLike, numbers
from ordersql.store.database import Database
from ordersql.support.rows import Rows

COLUMNS = ["gold", "measure", "pairs", "coverage", "direction"]
COLUMNS += ["average_precision", "average_precision_low", "average_precision_high"]
COLUMNS += ["spearman", "spearman_low", "spearman_high"]

_LABELS = dict.fromkeys(("1", "1.0", "true", "yes"), True)
_LABELS |= dict.fromkeys(("0", "0.0", "false", "no"), False)
_UNKNOWN = -1.0  # below every score
_UNDEFINED: Estimate = (None, None, None)


def evaluate_pairs(
    database: Database, golds: Sequence[TableLike], measures: Sequence[str], encoding: str | None
) -> Rows:
    return Rows(
        COLUMNS, [row for gold in golds for row in _rows(database, gold, measures, encoding)]
    )


def _rows(
    database: Database, gold: TableLike, measures: Sequence[str], encoding: str | None
) -> Iterator[tuple[Any, ...]]:
    name = name_of(gold)
    columns = read_filled(gold, ["narrow", "broad"], ["label", "score"], encoding)
    if "label" not in columns and "score" not in columns:
        raise InputError(f"{name} needs a column `label` (1 or 0), or `score` for graded pairs.")
    pairs = list(zip(columns["narrow"], columns["broad"], strict=True))
    labels = _read_labels(columns["label"], name) if "label" in columns else None
    grades = np.array(numbers(columns["score"], "score", name)) if "score" in columns else None

    true = np.flatnonzero(labels if labels is not None else [])
    scored = score_pairs(database, pairs + [pairs[row][::-1] for row in true], measures)
    table = np.nan_to_num(np.array([row[2:] for row in scored.values], float), nan=_UNKNOWN)
    for measure, column in zip(measures, table.T, strict=True):
        scores, reverse = column[: len(pairs)], column[len(pairs) :]
        right_way = (scores[true] > reverse)[reverse != _UNKNOWN]
        yield (
            name,
            measure,
            len(pairs),
            float((scores != _UNKNOWN).mean()),
            float(right_way.mean()) if len(right_way) else None,
            *(_UNDEFINED if labels is None else _precision(labels, scores)),
            *(_UNDEFINED if grades is None else _correlation(grades, scores)),
        )


def _precision(labels: Array, scores: Array) -> Estimate:
    level = np.unique(-scores, return_inverse=True)[1]
    return metrics.estimate(
        lambda at: metrics.precision_by_level(labels[at], level[at]), len(level)
    )


def _correlation(grades: Array, scores: Array) -> Estimate:
    return metrics.estimate(lambda at: metrics.spearman(grades[at], scores[at]), len(scores))


def _read_labels(cells: Sequence[object], name: str) -> Array:
    for row, cell in enumerate(cells, 1):
        if str(cell).lower() not in _LABELS:
            raise InputError(f"{name}, data row {row}: `label` must be 1 or 0, not {cell or ''!r}.")
    return np.array([_LABELS[str(cell).lower()] for cell in cells])
