"""Adds up, for any order, the weighted cells that SQL gives: pairs, neighbours and whole runs."""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

import numpy as np

from ordersql.order.search import TOLERANCE, Floats, Integers, moved

_CELLS_AT_ONCE = 4_000_000


class Runs(NamedTuple):
    """The runs of one length, a row each."""

    terms: Integers
    weights: Floats
    earned: Floats  # column d: what the run earns when d of its pairs disagree with the order


@dataclass
class Score:
    before: Floats  # [a, b] is earned if a is anywhere before b
    beside: Floats  # [a, b] is earned if a is just before b
    runs: list[Runs] = field(default_factory=list)

    @classmethod
    def zero(cls, n: int) -> Score:
        return cls(np.zeros((n, n)), np.zeros((n, n)))

    def __len__(self) -> int:
        return len(self.before)

    def __call__(self, orders: Integers) -> Floats:
        """Two columns: the score of each order, and of its reverse."""
        step = max(1, _CELLS_AT_ONCE // (self.before.size + len(self._pairs.run)))
        batches = (orders[low : low + step] for low in range(0, len(orders), step))
        return np.concatenate([self._both_ways(batch) for batch in batches])

    def _both_ways(self, orders: Integers) -> Floats:
        places = np.argsort(orders).astype(np.int16)
        # Unlike a matrix product, this copies nothing, and no thread count changes a digit.
        forward = np.einsum("oab,ab->o", places[:, :, None] < places[:, None, :], self.before)
        scores = np.stack([forward, self.before.sum() - self.before.trace() - forward], axis=1)
        scores[:, 0] += self.beside[orders[:, :-1], orders[:, 1:]].sum(axis=1)
        scores[:, 1] += self.beside[orders[:, 1:], orders[:, :-1]].sum(axis=1)
        if self.runs:
            pairs = self._pairs
            scores += pairs.earned[pairs.disagreements(places) + pairs.rows].sum(axis=1)[:, None]
        return np.asarray(scores)

    def of(self, order: list[int]) -> float:
        return float(self(np.array([order]))[0, 0])

    def margin(self, order: list[int]) -> float:
        """How much more `order` scores than its reverse."""
        forward, backward = self(np.array([order]))[0]
        return float(forward - backward)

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

    def __init__(self, n: int, groups: list[Runs]) -> None:
        ends = [np.empty((2, 0), int)]
        for runs in groups:
            columns = np.triu_indices(runs.terms.shape[1], 1)
            ends.append(np.stack([runs.terms[:, column].ravel() for column in columns]))
        sizes = np.array([len(row) - 1 for runs in groups for row in runs.earned], int)
        self.n = n
        self.first, self.second = np.concatenate(ends, axis=1)
        self.run = np.arange(len(sizes)).repeat(sizes)
        self.starts = sizes.cumsum() - sizes
        # earned[rows[r] + d]: what run r earns when d of its pairs disagree with the order.
        self.rows = self.starts + np.arange(len(sizes))
        self.earned = np.concatenate([[], *(runs.earned.ravel() for runs in groups)])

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
