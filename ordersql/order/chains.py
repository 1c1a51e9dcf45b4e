"""The paper's baseline (Eq. 8 and 9): the chain with the largest or smallest product of NGDs."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from itertools import islice

import numpy as np

from ordersql.order.search import (
    TOLERANCE,
    Deadline,
    Floats,
    Solution,
    crossed_links,
    subsets_by_size,
)
from ordersql.support.interrupts import interruptible

_SMALLEST_DISTANCE = 1e-12
_MOST_FOR_SUBSETS = 16  # 65,536 subsets
_MOST_RIVALS = 200


def chain_order(distances: Floats, *, largest: bool, deadline: Deadline) -> Solution:
    """`distances` is symmetric, with NaN where NGD is undefined. A chain has no direction."""
    logs = np.log(np.maximum(distances, _SMALLEST_DISTANCE)) * (1 if largest else -1)
    # An undefined link costs more than all the others can make up for.
    gains = np.nan_to_num(logs, nan=-2 * len(logs) * np.abs(np.nan_to_num(logs)).max() - 1)
    if len(gains) <= _MOST_FOR_SUBSETS:
        order, *rivals = islice(_best_chains(gains), _MOST_RIVALS)
        optimal = True
    else:
        order, optimal = _by_cuts(gains, deadline)
        order, rivals = min(order, order[::-1]), []
    if len(gains) > 2:
        # The alphabet's first rivals differ only in their tails, and would hide ties further up.
        rivals += [chain for gain, chain in _reversals(gains, order) if abs(gain) < TOLERANCE]
    places = np.argsort(order)
    aligned = [
        max(rival, rival[::-1], key=lambda chain: int(places[chain] @ np.arange(len(chain))))
        for rival in rivals
    ]
    return Solution(order, optimal, crossed_links(order, aligned))


def _best_chains(gains: Floats) -> Iterator[list[int]]:
    """Every best chain, alphabetically. best[S, t] scores the best chain over S from t."""
    n = len(gains)
    best = np.full((1 << n, n), -np.inf)
    best[1 << np.arange(n), np.arange(n)] = 0
    for sets in subsets_by_size(n)[2:]:
        for term in range(n):
            holding = sets[sets >> term & 1 == 1]
            best[holding, term] = (best[holding ^ 1 << term] + gains[term]).max(axis=1)

    def extend(chain: list[int], rest: int) -> Iterator[list[int]]:
        if not rest:
            yield chain
            return
        scores = best[rest] + (gains[chain[-1]] if chain else 0)
        for term in np.flatnonzero(scores >= scores.max() - TOLERANCE).tolist():
            yield from extend([*chain, term], rest ^ 1 << term)

    return extend([], (1 << n) - 1)


def _reversals(gains: Floats, order: list[int]) -> Iterator[tuple[float, list[int]]]:
    """For each start, the stretch that it pays most to reverse: the gain, and the new chain."""
    n = len(order)
    links = np.pad(gains[np.ix_(order, order)], 1)  # the ends link to nothing, for free
    for low in range(1, n):
        highs = np.arange(low + 1, n + (low > 1))
        change = links[low - 1, highs] + links[low, highs + 1] - links[highs, highs + 1]
        high = highs[change.argmax()]
        chain = order[: low - 1] + order[low - 1 : high][::-1] + order[high:]
        yield float(change.max() - links[low - 1, low]), chain


def _by_cuts(gains: Floats, deadline: Deadline) -> tuple[list[int], bool]:
    """A tour through the terms and one spare stop, by integer programming, cutting off loops."""
    from scipy.optimize import Bounds, LinearConstraint, milp
    from scipy.sparse import csr_array
    from scipy.sparse.csgraph import connected_components, depth_first_order

    n = len(gains)
    ones, others = np.triu_indices(n + 1, 1)
    stops = np.arange(n + 1)[:, None]
    constraints = [LinearConstraint(csr_array((ones == stops) | (others == stops)), 2, 2)]
    while not deadline.passed():
        result = interruptible(
            partial(
                milp,
                -np.pad(gains, (0, 1))[ones, others],
                constraints=constraints,
                bounds=Bounds(0, 1),
                integrality=1,
                options={"time_limit": deadline.left(), "mip_rel_gap": 0},
            )
        )
        if not result.success:
            deadline.reached = True
            break
        used = result.x > 0.5
        graph = csr_array((result.x[used], (ones[used], others[used])), shape=(n + 1, n + 1))
        count, loop = connected_components(graph, directed=False)
        if count == 1:
            return depth_first_order(graph, n, directed=False)[0][1:].tolist(), True
        inside = (loop[ones] == loop[others]) & (loop[ones] == np.arange(count)[:, None])
        constraints.append(LinearConstraint(csr_array(inside), 0, np.bincount(loop) - 1))
    order = list(range(n))
    while (step := max(_reversals(gains, order)))[0] > TOLERANCE:
        order = step[1]
    return order, False
