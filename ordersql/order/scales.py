"""The order of each column of a table, as plain data that needs no corpus to apply."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence, Set
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import numpy.typing as npt
import pandas as pd

from ordersql.errors import InputError, NoEvidenceError
from ordersql.order.column_labels import ColumnLabels, is_marker, label_key
from ordersql.order.table_columns import order_columns
from ordersql.order.verdict import Orderer, Verdict
from ordersql.read.cells import as_number, as_text
from ordersql.support.progress import notify

MISSING, NON_ANSWER, UNKNOWN = -1, -2, -3

NonAnswerFinder = Callable[[list[str]], list[str]]


@dataclass(frozen=True)
class Scale:
    categories: list[Any]
    non_answers: tuple[str, ...] = ()

    def places(self, column: pd.Series) -> npt.NDArray[np.intp]:
        """Each row's place, from 0; or MISSING, NON_ANSWER or UNKNOWN."""
        place = dict.fromkeys(map(_key, self.non_answers), NON_ANSWER)
        place |= {_key(category): at for at, category in enumerate(self.categories)}
        codes, values = _distinct(column)
        by_code = [
            place.get(key, NON_ANSWER if is_marker(key) else UNKNOWN) for key in map(_key, values)
        ]
        return np.array([*by_code, MISSING], np.intp)[codes]


def given_scale(column: object, order: Iterable[Any]) -> Scale:
    if isinstance(order, str | Set) or not isinstance(order, Iterable):
        raise InputError(f"The order of {column!r} must be a list, not {order!r:.60}.")
    categories = list(order)
    for key, count in Counter(map(_key, categories)).items():
        if count > 1:
            raise InputError(f"The order of {column!r} has '{key}' twice. Give each value once.")
    return Scale(categories)


def fit_scales(
    frame: pd.DataFrame,
    given: Mapping[int, Scale],
    unsure: str,
    order: Orderer,
    find_non_answers: NonAnswerFinder,
) -> list[Scale]:
    """The last two are called only if a column needs them."""
    scales, texts = {}, {}
    for position, (_, column) in enumerate(frame.items()):
        codes, values = _distinct(column)
        if scale := given.get(position) or _own_scale(column, values):
            scales[position] = _with_non_answers(scale, values, find_non_answers)
        else:
            texts[position] = pd.Series(np.array([*map(as_text, values), None], object)[codes])
    refused = []
    for found in order_columns(pd.DataFrame(texts), order):
        at, verdict = list(texts)[found.position], found.verdict
        about = f"Column '{frame.columns[at]}': {verdict.reason}"
        if verdict.order:
            scales[at] = Scale(verdict.order, verdict.non_answers)
        elif scale := _fallback(verdict, ColumnLabels.of(texts[at]), unsure, find_non_answers):
            scales[at] = scale
            if len(scale.categories) > 1:
                notify(f"{about} It is encoded all the same, as unsure={unsure!r}.")
        else:
            refused.append(about)
    if refused:
        advice = (
            "Give the order in orders={COLUMN: [...]}, or use OneHotEncoder if there is none. "
            "unsure='guess' accepts a best guess, and unsure='alphabetical' needs none."
        )
        raise NoEvidenceError("\n".join([*refused, advice]))
    return [scales[position] for position in range(frame.shape[1])]


def _own_scale(column: pd.Series, values: Sequence[Any]) -> Scale | None:
    """Of an ordered categorical, and of numbers or dates."""
    if isinstance(column.dtype, pd.CategoricalDtype) and column.dtype.ordered:
        return given_scale(column.name, column.dtype.categories.tolist())
    if not any(isinstance(value, str) for value in values):
        return Scale(sorted(values))
    numbers = {_key(value): as_number(value) for value in values if not is_marker(_key(value))}
    if None in numbers.values() or not 0 < len(set(numbers.values())) == len(numbers):
        return None
    return Scale(sorted(numbers, key=lambda key: numbers[key] or 0))


def _with_non_answers(
    scale: Scale, values: Sequence[Any], find_non_answers: NonAnswerFinder
) -> Scale:
    """Those among the values that an order leaves out. What it names has its rank."""
    known = set(map(_key, scale.categories))
    left = [value for value in values if isinstance(value, str) and _key(value) not in known]
    if all(map(is_marker, left)):
        return replace(scale, non_answers=tuple(left))
    found = find_non_answers([*known, *left])
    return replace(scale, non_answers=tuple(v for v in left if v in found or is_marker(v)))


def _fallback(
    verdict: Verdict, labels: ColumnLabels, unsure: str, find_non_answers: NonAnswerFinder
) -> Scale | None:
    if unsure == "guess" and verdict.result:
        return Scale(list(verdict.result.order), verdict.non_answers)
    non_answers = (*find_non_answers(list(labels.terms)), *labels.markers)
    answers = sorted(set(labels.terms) - set(non_answers), key=label_key)
    return Scale(answers, non_answers) if unsure == "alphabetical" or len(answers) < 2 else None


def _distinct(column: pd.Series) -> tuple[npt.NDArray[np.intp], list[Any]]:
    try:
        codes, values = pd.factorize(column)
    except TypeError as error:
        raise TypeError(
            f"Each value of the argument must be a string or a number: {error}"
        ) from None
    return codes, values.tolist()


def _key(value: object) -> str:
    """2, 2.0 and "2" are one category, as are `Low` and `low `."""
    return label_key(as_text(value + 0.0 if isinstance(value, float) else value))  # -0.0 is 0.0
