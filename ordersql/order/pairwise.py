"""The paper's partial order (section 3.2), and the cycles that make it doubtful."""

from __future__ import annotations

from collections import deque
from functools import cmp_to_key
from itertools import pairwise

import numpy as np

from ordersql.order.search import Floats, Solution

MOST_CYCLES = 10


def partial_order(counts: Floats) -> Solution:
    """A stable sort, from alphabetical order, on df(a, b) >= df(b, a)."""

    def by_majority(a: int, b: int) -> int:
        return int(counts[b, a] - counts[a, b])

    order = sorted(range(len(counts)), key=cmp_to_key(by_majority))
    return Solution(order, False, [bool(counts[a, b] == counts[b, a]) for a, b in pairwise(order)])


def cycles(votes: Floats, order: list[int]) -> list[list[int]]:
    """The shortest cycle of majorities through each pair that `order` overrules, strongest first.

    Every cycle holds such a pair, so the list is empty only if there is none.
    """
    margins = (votes - votes.T)[np.ix_(order, order)]
    beats = margins > 0
    found: list[list[int]] = []
    overruled = np.argwhere(np.tril(beats)).tolist()
    for later, earlier in sorted(overruled, key=lambda pair: -margins[pair[0], pair[1]]):
        path = _shortest_path(beats, earlier, later)
        if path and not any(set(path) == set(other) for other in found):
            found.append(path)
        if len(found) == MOST_CYCLES:
            break
    return [[order[place] for place in path] for path in found]


def _shortest_path(edges: np.ndarray, source: int, target: int) -> list[int] | None:
    paths = deque([[source]])
    unseen = np.arange(len(edges)) != source
    while paths:
        path = paths.popleft()
        if edges[path[-1], target]:
            return [*path, target]
        onward = np.flatnonzero(edges[path[-1]] & unseen)
        unseen[onward] = False
        paths.extend([*path, step] for step in onward.tolist())
    return None
