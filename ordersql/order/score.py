"""Scores orders: a sum over pairs, over neighbours, and over whole runs."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property
from itertools import combinations

import numpy as np

from ordersql.order.search import Floats, Integers, moved

MOST_RUN_PAIRS = 200_000  # beyond these, the lightest runs are left out
_CELLS_AT_ONCE = 4_000_000
TOLERANCE = 1e-9


def run_fit(disagreements: np.ndarray, length: np.ndarray) -> Floats:
    """The log-likelihood of a run: it follows the order, or its reverse, or is noise."""
    agreements = length * (length - 1) / 2 - disagreements
    either_way = np.logaddexp(-1.5 * disagreements, -1.5 * agreements)
    return np.asarray(np.logaddexp(either_way, (length - 2) * np.log(0.1)))


class Score:
    """before[a, b] is earned if a is anywhere before b, and beside[a, b] if it is just before.

    Each run earns its weight times `run_fit`.
    """

    def __init__(
        self,
        n: int,
        before: Floats | float = 0,
        beside: Floats | float = 0,
        runs: dict[tuple[int, ...], float] | None = None,
    ) -> None:
        self.before = before + np.zeros((n, n))
        self.beside = beside + np.zeros((n, n))
        self.runs = runs or {}

    @classmethod
    def weighted_sum(cls, n: int, parts: Iterable[tuple[float, Score]]) -> Score:
        total = cls(n)
        total.runs = defaultdict(float)
        for weight, part in parts:
            total.before += weight * part.before
            total.beside += weight * part.beside
            for run, share in part.runs.items():
                total.runs[min(run, run[::-1])] += weight * share
        return total

    def __len__(self) -> int:
        return len(self.before)

    def __call__(self, orders: Integers) -> Floats:
        """Two columns: the score of each order, and of its reverse."""
        step = max(1, _CELLS_AT_ONCE // (self.before.size + len(self._pairs.run)))
        batches = (orders[low : low + step] for low in range(0, len(orders), step))
        return np.concatenate([self._both_ways(batch) for batch in batches])

    def _both_ways(self, orders: Integers) -> Floats:
        places = np.argsort(orders).astype(np.int16)
        precedes = (places[:, :, None] < places[:, None, :]).reshape(len(orders), -1)
        scores = precedes @ np.stack([self.before.ravel(), self.before.T.ravel()], axis=1)
        scores[:, 0] += self.beside[orders[:, :-1], orders[:, 1:]].sum(axis=1)
        scores[:, 1] += self.beside[orders[:, 1:], orders[:, :-1]].sum(axis=1)
        if self.runs:
            pairs = self._pairs
            scores += pairs.earned[pairs.disagreements(places) + pairs.rows].sum(axis=1)[:, None]
        return np.asarray(scores)

    def lean(self, order: list[int]) -> float:
        """How much more `order` scores than its reverse. Runs fit both alike."""
        before = self.before[np.ix_(order, order)]
        beside = (self.beside - self.beside.T)[order[:-1], order[1:]]
        return float(np.triu(before - before.T).sum() + beside.sum())

    def climb(self, order: list[int]) -> list[int]:
        """One sweep that moves each term to its best place."""
        pairs = self._pairs
        disagreements = pairs.disagreements(np.argsort([order]))[0]
        for term, (runs, rows, others, signs) in enumerate(pairs.by_term):
            place = order.index(term)
            rest = np.delete(order, place)
            # Entry k of each array below is for the term placed after k of the others.
            gains = np.concatenate([[0], np.cumsum((self.before.T - self.before)[term, rest])])
            gains[1:] += self.beside[rest, term]
            gains[:-1] += self.beside[term, rest]
            gains[1:-1] -= self.beside[rest[:-1], rest[1:]]
            steps = np.zeros((len(runs), len(self)), int)
            steps[rows, np.argsort(np.concatenate([[term], rest]))[others]] = signs
            passed = steps.cumsum(axis=1)
            counts = passed + (disagreements[runs] - passed[:, place])[:, None]
            gains += pairs.earned[counts + pairs.rows[runs, None]].sum(axis=0)
            target = int(gains.argmax())
            if gains[target] > gains[place] + TOLERANCE:
                order, disagreements[runs] = moved(order, place, target), counts[:, target]
        return order

    @cached_property
    def _pairs(self) -> _RunPairs:
        return _RunPairs(len(self), self.runs)


class _RunPairs:
    """The pairs of all runs, laid end to end."""

    def __init__(self, n: int, weights: dict[tuple[int, ...], float]) -> None:
        runs = sorted(weights, key=lambda run: (-weights[run], run))
        lengths = np.array([len(run) for run in runs], int)
        sizes = lengths * (lengths - 1) // 2
        kept = int(np.searchsorted(sizes.cumsum(), MOST_RUN_PAIRS))
        runs, lengths, sizes = runs[:kept], lengths[:kept], sizes[:kept]
        pairs = [pair for run in runs for pair in combinations(run, 2)]
        self.n = n
        self.first, self.second = np.array(pairs, int).reshape(-1, 2).T
        self.run = np.arange(kept).repeat(sizes)
        self.starts = sizes.cumsum() - sizes
        # earned[rows[r] + d]: what run r earns when d of its pairs disagree with the order.
        self.rows = self.starts + np.arange(kept)
        owner = np.arange(kept).repeat(sizes + 1)
        fits = run_fit(np.arange(len(owner)) - self.rows[owner], lengths[owner])
        self.earned = np.array([weights[run] for run in runs])[owner] * fits

    def disagreements(self, places: Integers) -> Integers:
        against = places[:, self.first] > places[:, self.second]
        return np.add.reduceat(against, self.starts, axis=1, dtype=np.int32)

    @cached_property
    def by_term(self) -> list[tuple[Integers, ...]]:
        """For each term: its runs, and for each of its pairs the run's row among those, the other
        term, and the change in disagreements as the term moves past that one."""
        found: list[tuple[Integers, ...]] = []
        for term in range(self.n):
            ours = np.flatnonzero((self.first == term) | (self.second == term))
            runs, rows = np.unique(self.run[ours], return_inverse=True)
            others = self.first[ours] + self.second[ours] - term
            found.append((runs, rows, others, np.where(self.first[ours] == term, 1, -1)))
        return found
