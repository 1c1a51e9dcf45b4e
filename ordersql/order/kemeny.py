"""The order that agrees with the most pairwise counts: the linear ordering problem, exactly."""

from __future__ import annotations

from functools import partial
from typing import Any

import numpy as np

from ordersql.order.search import (
    Deadline,
    Floats,
    Integers,
    Solution,
    crossed_links,
    moved,
    subsets_by_size,
)
from ordersql.support.interrupts import interruptible

_MOST_FOR_SUBSETS = 16  # 65,536 subsets
_TOLERANCE = 1e-6  # of the solver
_INFEASIBLE = 2  # a status of scipy.optimize.milp


def kemeny_order(counts: Floats, deadline: Deadline) -> Solution:
    """Maximises the sum of counts[a, b] over a before b. The counts are whole numbers."""
    margins = counts - counts.T
    order: list[int] = []
    tied: list[bool] = []
    optimal = True
    for group in _groups(margins):
        solve = _by_subsets if len(group) <= _MOST_FOR_SUBSETS else _by_cuts
        part = solve(margins[np.ix_(group, group)], deadline)
        order += group[part.order].tolist()
        tied += [*part.tied, False]
        optimal &= part.optimal
    return Solution(order, optimal, tied[:-1])


def good_order(margins: Floats, start: list[int] | None = None) -> list[int]:
    """An order that no move of a single term improves."""
    order = start or np.argsort(-np.sign(margins).sum(axis=1), kind="stable").tolist()
    improved = True
    while improved:
        improved = False
        for term in range(len(order)):
            place = order.index(term)
            gains = _gains(margins, order, place)
            if gains.max() > _TOLERANCE:
                order, improved = moved(order, place, int(gains.argmax())), True
    return order


def _gains(margins: Floats, order: list[int], place: int) -> Floats:
    """What moving the term at `place` to each place would add."""
    lost = np.cumsum(np.concatenate([[0], np.delete(margins[order[place], order], place)]))
    return np.asarray(lost[place] - lost)


def _groups(margins: Floats) -> list[Integers]:
    """Cuts the terms wherever all before beat all after: every best order keeps those cuts."""
    ranked = np.argsort(-np.sign(margins).sum(axis=1), kind="stable")
    unbeaten = margins[np.ix_(ranked, ranked)] <= 0
    reach = np.maximum.accumulate((unbeaten * np.arange(len(ranked))).max(axis=1))
    cuts = np.flatnonzero(reach == np.arange(len(ranked)))[:-1] + 1
    return [np.sort(group) for group in np.split(ranked, cuts)]


def _by_subsets(margins: Floats, deadline: Deadline) -> Solution:
    """Dynamic programming: best[S] is the score of the best order of the set S."""
    n = len(margins)
    bits = 1 << np.arange(n)
    lead = np.zeros((1, n))  # lead[S, t]: what t gains by going before all of S
    for term in range(n):
        lead = np.concatenate([lead, lead + margins[:, term]])
    best = np.zeros(1 << n)

    def scores(sets: Integers) -> Floats:
        """For each set and each member: the best score with that member first."""
        column = sets[:, None]
        return np.where(column & bits, lead[sets] + best[column ^ bits], -np.inf)

    for sets in subsets_by_size(n)[1:]:
        best[sets] = scores(sets).max(axis=1)
    order, tied = [], []
    ours = (1 << n) - 1
    tails = np.array([ours])  # what remains, in any best order
    for _ in range(n):
        order.append(int(scores(np.array([ours])).argmax()))
        ours ^= 1 << order[-1]
        tails = np.unique((tails[:, None] ^ bits)[scores(tails) == best[tails, None]])
        tied.append(len(tails) > 1)
    return Solution(order, True, tied[:-1])


def _by_cuts(margins: Floats, deadline: Deadline) -> Solution:
    """Solves the linear programme with only the triangle constraints that turn out to matter.

    Its value bounds the score, and rounding it gives an order. They nearly always meet; if not,
    the search branches on a pair that the programme leaves undecided. HiGHS's own branching takes
    twice as long on LOLIB: it cannot be given triangles as it goes, so it starts again for each.
    """
    from scipy.optimize import Bounds, LinearConstraint, milp

    # Numbering the terms by a good order makes "all ones" that order.
    base = np.array(good_order(margins))
    n, ranked = len(base), margins[np.ix_(base, base)]
    upper = np.triu_indices(n, 1)
    column = np.zeros((n, n), int)
    column[upper] = np.arange(len(upper[0]))
    gains = ranked[upper]

    def score(order: list[int]) -> float:
        places = np.argsort(order)
        return float(gains[places[upper[0]] < places[upper[1]]].sum())

    best = list(range(n))
    triangles = _broken_triangles((gains >= 0).astype(float), column)
    # Each branch is an upper bound on its score, and the least and most that each pair may be.
    branches = [(float(gains.clip(0).sum()), np.zeros(len(gains)), np.ones(len(gains)))]
    while branches := [branch for branch in branches if branch[0] >= score(best) + 1 - _TOLERANCE]:
        if deadline.passed():
            break
        _, least, most = branches[-1]
        result = interruptible(
            partial(
                milp,
                -gains,
                constraints=LinearConstraint(_constraint_rows(triangles, len(gains)), 0, 1),
                bounds=Bounds(least, most),
                options={"time_limit": deadline.left(), "presolve": False},
            )
        )
        if not result.success and result.status != _INFEASIBLE:
            deadline.reached = True
            break
        branches.pop()
        if not result.success:
            continue
        before = np.zeros((n, n))
        before[upper], before.T[upper] = result.x, 1 - result.x
        rounded = good_order(ranked, np.argsort(before.sum(axis=0), kind="stable").tolist())
        best = max(best, rounded, key=score)
        if len(broken := _broken_triangles(result.x, column)):
            triangles = np.concatenate([triangles, broken])
            branches.append((-result.fun, least, most))
        else:
            split = np.arange(len(gains)) == np.argmax(result.x * (1 - result.x) * (abs(gains) + 1))
            branches += [(-result.fun, least, most * ~split), (-result.fun, least + split, most)]
    order = _alphabetical_ties(margins, base[best].tolist())
    rivals = [
        moved(order, place, int(target))
        for place in range(n)
        for target in np.flatnonzero(_gains(margins, order, place) == 0)[[0, -1]]
    ]
    return Solution(order, not branches, crossed_links(order, rivals))


def _constraint_rows(triangles: Integers, n_pairs: int) -> Any:
    from scipy.sparse import csr_array

    signs = np.tile([1, 1, -1], len(triangles))
    # SciPy 1.14 hands the indices to HiGHS as they are, and HiGHS takes only 32 bits.
    rows, columns = np.arange(len(triangles), dtype=np.int32).repeat(3), triangles.astype(np.int32)
    return csr_array((signs, (rows, columns.ravel())), shape=(len(triangles), n_pairs))


def _broken_triangles(chosen: Floats, column: Integers) -> Integers:
    """Columns (ij, jk, ik) that break 0 <= x_ij + x_jk - x_ik <= 1: the worst for each pair."""
    found, excesses = [], []
    for j in range(1, len(column) - 1):
        columns = np.broadcast_arrays(column[:j, j, None], column[j, j + 1 :], column[:j, j + 1 :])
        excess = np.abs(chosen[columns[0]] + chosen[columns[1]] - chosen[columns[2]] - 0.5) - 0.5
        broken = excess > _TOLERANCE
        found.append(np.stack([part[broken] for part in columns], axis=1))
        excesses.append(excess[broken])
    worst_first = np.concatenate(found)[np.argsort(-np.concatenate(excesses), kind="stable")]
    _, first_cell_of_each_pair = np.unique(worst_first, return_index=True)
    rows, _ = np.unravel_index(first_cell_of_each_pair, worst_first.shape)
    return worst_first[np.unique(rows)]


def _alphabetical_ties(margins: Floats, order: list[int]) -> list[int]:
    for start in range(1, len(order)):
        for place in range(start, 0, -1):
            a, b = order[place - 1 : place + 1]
            if margins[a, b] or a < b:
                break
            order[place - 1 : place + 1] = b, a
    return order
