"""Turns a column of words into an ordered pandas categorical."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable

import pandas as pd

from ordersql.errors import InputError, NoEvidenceError, UnknownTermError
from ordersql.order.result import SURE, SURE_DIRECTION, UNSURE, OrderResult
from ordersql.support.progress import notify
from ordersql.support.wording import listed


def ordered_categorical(
    values: Iterable[str | None], order: Callable[[list[str]], OrderResult], *, anchored: bool
) -> pd.Series:
    """`anchored` says that the user has named the first value."""
    if isinstance(values, str | pd.DataFrame) or not isinstance(values, Iterable):
        raise InputError(f"Pass one column, such as frame['size'], not {type(values).__name__}.")
    series = values if isinstance(values, pd.Series) else pd.Series(list(values), dtype=object)
    if others := [value for value in series.dropna() if not isinstance(value, str)]:
        raise InputError(f"The column holds {others[0]!r:.60}, which is not text. Replace it.")
    category_of = _categories(Counter(series.dropna()))
    categories = list(dict.fromkeys(category_of.values()))
    if len(categories) > 1:
        categories = _trusted(categories, order, anchored)
    # Not straight from a categorical: pandas may keep its order of the same categories.
    merged = series.astype(object).map(category_of)
    return merged.astype(pd.CategoricalDtype(categories, ordered=True))


def _categories(counts: Counter[str]) -> dict[str, str]:
    """Values that differ only in case or spacing share a category: the commonest spelling."""
    chosen: dict[str, str] = {}
    category_of = {}
    for value in sorted(counts, key=lambda value: (-counts[value], len(value), value)):
        if not value.strip():
            raise InputError(
                f"The column holds the blank value {value!r}. "
                r"To make blanks missing, pass series.replace(r'^\s*$', None, regex=True)."
            )
        category_of[value] = chosen.setdefault(" ".join(value.lower().split()), value.strip())
    if variants := [value for value, category in category_of.items() if value.strip() != category]:
        notify(f"Merged with the same value in another case or spacing: {listed(variants)}.")
    return category_of


def _trusted(
    categories: list[str], order: Callable[[list[str]], OrderResult], anchored: bool
) -> list[str]:
    try:
        result = order(categories)
    except (UnknownTermError, NoEvidenceError) as error:
        advice = "Use series.replace to turn such a value into a known word, or into None."
        raise type(error)(f"{error} {advice}") from None
    if result.confidence < UNSURE and not anchored and not result.ties:
        raise NoEvidenceError(
            f"The corpus does not settle the order: its best guess, {result.chain()}, is more "
            "likely wrong than right. Give your own order to pandas.Categorical, or pass first= "
            "for a guess that starts with that value."
        )
    if result.direction_confidence < SURE_DIRECTION:
        raise NoEvidenceError(
            f"The corpus does not show which end of {result.chain()} comes first. "
            f"Pass first={result.order[0]!r} or first={result.order[-1]!r}."
        )
    if result.ties:
        raise NoEvidenceError(
            f"The corpus does not separate {listed(result.ties[0])}. Merge them with "
            "series.replace, or pass your own order to pandas.Categorical."
        )
    if result.confidence < SURE or any(link.weak for link in result.links):
        notify(f"Check this order, as the evidence for it is weak: {result}")
    return result.order
