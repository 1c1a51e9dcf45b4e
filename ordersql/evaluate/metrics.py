"""Ranking metrics and their intervals, for the expansion evaluations."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import stats

Array = NDArray[Any]
Estimate = tuple[float | None, float | None, float | None]

_RESAMPLES = 500


def average_precision(relevant: Array, scores: Array, *, retrieved_only: bool = False) -> float:
    """Tied items share the precision at the end of their tie, so their order earns nothing.

    With `retrieved_only`, an item that scores 0 is never found, and adds no precision.
    """
    levels, level = np.unique(-scores, return_inverse=True)
    return precision_by_level(relevant, level, int((levels < 0).sum()) if retrieved_only else None)


def precision_by_level(relevant: Array, level: Array, n_levels: int | None = None) -> float:
    """Average precision from dense ranks that start at 0. NaN if nothing is relevant."""
    if not relevant.any():
        return float("nan")
    hits = np.bincount(level, weights=relevant)[:n_levels]
    seen = np.bincount(level).cumsum()[:n_levels]
    return float((hits * hits.cumsum() / np.maximum(seen, 1)).sum() / relevant.sum())


def spearman(first: Array, second: Array) -> float:
    """NaN if either side is constant."""
    if first.min() == first.max() or second.min() == second.max():
        return float("nan")
    return float(np.corrcoef(stats.rankdata(first), stats.rankdata(second))[0, 1])


def estimate(statistic: Callable[[Array], float], n_items: int) -> Estimate:
    """A statistic of item indexes, and its 95% bootstrap interval. None where it is undefined."""
    value = statistic(np.arange(n_items)) if n_items else float("nan")
    if np.isnan(value):
        return None, None, None
    random = np.random.default_rng(0)
    resampled = [statistic(random.integers(n_items, size=n_items)) for _ in range(_RESAMPLES)]
    low, high = np.nanpercentile(resampled, [2.5, 97.5])
    return value, float(low), float(high)


def mean_estimate(values: Array) -> Estimate:
    return estimate(lambda chosen: float(values[chosen].mean()), len(values))


def wilcoxon(first: Array, second: Array) -> float | None:
    """The p-value of the two-sided signed-rank test; None if the two never differ."""
    differences = (first - second)[first != second]
    if not len(differences):
        return None
    return float(stats.wilcoxon(differences).pvalue)
