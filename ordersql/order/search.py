"""What the searches share: their answer, their clock, and how they find ties."""

from __future__ import annotations

import time
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Integers = NDArray[np.signedinteger[Any]]

TOLERANCE = 1e-9  # scores that differ by less are equal but for rounding


class Solution(NamedTuple):
    """An order of the terms 0 to n - 1, which are numbered alphabetically."""

    order: list[int]
    optimal: bool
    tied: list[bool]  # for each neighbouring pair: an equally good order crosses this link


class Deadline:
    """The clock starts with the search, after the counts have been read."""

    def __init__(self, seconds: float) -> None:
        self._seconds = seconds
        self._end: float | None = None
        self.reached = False  # whether a search was cut short

    def left(self) -> float:
        if self._end is None:
            self._end = time.monotonic() + self._seconds
        return max(0.0, self._end - time.monotonic())

    def passed(self) -> bool:
        self.reached = self.reached or not self.left()
        return self.reached


def crossed_links(order: Sequence[int], rivals: Iterable[Sequence[int]]) -> list[bool]:
    """For each link of `order`, whether some rival has another set of terms before it."""
    places = np.argsort(order)
    crossed = np.zeros(len(order), bool)
    for rival in rivals:
        crossed |= np.maximum.accumulate(places[list(rival)]) > np.arange(len(order))
    return list(map(bool, crossed[:-1]))


def moved(order: Sequence[int], source: int, target: int) -> list[int]:
    result = list(order)
    result.insert(target, result.pop(source))
    return result


def subsets_by_size(n: int) -> list[Integers]:
    """The subsets of n terms as bit masks; entry k holds those with k members."""
    masks = np.arange(1 << n)
    sizes = np.bitwise_count(masks)
    return [masks[sizes == size] for size in range(n + 1)]
