"""The default method: the order that best explains the runs of terms in the text."""

from __future__ import annotations

import math
from collections.abc import Mapping
from itertools import pairwise

import numpy as np

from ordersql.order.confidence import Weights, chance, logit
from ordersql.order.evidence import Evidence
from ordersql.order.likeliest import MOST_TO_LIST, Candidates, aligned, likeliest
from ordersql.order.score import TOLERANCE, Score
from ordersql.order.search import Deadline, Solution, crossed_links
from ordersql.order.signals import signals

_END_BONUS = 1e4  # more than any evidence is worth


def direction_inputs(found: Mapping[str, Score], order: list[int]) -> dict[str, float]:
    """How much each signal prefers `order` to its reverse."""
    return {name: signal.lean(order) / math.sqrt(len(order) - 1) for name, signal in found.items()}


class RunsOrder:
    """Finds the line that the terms lie on, and then which end comes first."""

    def __init__(
        self,
        evidence: Evidence,
        models: Mapping[str, Weights],
        deadline: Deadline,
        first: int | None = None,
    ) -> None:
        n = len(evidence)
        self._evidence, self._models, self._signals = evidence, models, signals(evidence)
        self.score = self._weighted(models["runs order"])
        if first is not None:
            # Every link costs this term the bonus, and at an end it has only one.
            self.score.beside[first] -= _END_BONUS
            self.score.beside[:, first] -= _END_BONUS
        self.candidates: Candidates = likeliest(self.score, deadline)
        best = self.candidates.best()
        order = min(self._facing(line, first) for line in best.tolist())
        tied = crossed_links(order, aligned(best, order).tolist())
        self.direction = chance(models["runs direction"], direction_inputs(self._signals, order))
        self.strengths = self.candidates.strengths(order)
        if n == 2 and first is None:
            tied, self.strengths = [abs(self.direction - 0.5) < TOLERANCE], [self.direction]
        self.solution = Solution(order, n <= MOST_TO_LIST, tied)

    def _weighted(self, weights: Weights) -> Score:
        parts = [(weight, self._signals[name]) for name, weight in weights.items()]
        return Score.weighted_sum(len(self._evidence), parts)

    def _facing(self, line: list[int], first: int | None) -> list[int]:
        if first is not None:
            return line if line[0] == first else line[::-1]
        forward = chance(self._models["runs direction"], direction_inputs(self._signals, line))
        return line if forward > 0.5 - TOLERANCE else line[::-1]

    def confidence_inputs(self) -> dict[str, float]:
        order = self.solution.order
        # Two terms have one line, so what is in doubt is whether they are ordered at all.
        posterior = self.candidates.chances.max() if len(order) > 2 else self.strengths[0]
        listed, met = (self._meetings(kind) for kind in ("list", "document"))
        return {
            "base": 1,
            "posterior": logit(float(posterior)),
            "listed": float(np.mean(np.log((listed + 0.1) / (met + 10)))),
            "ever listed": float(np.mean(listed > 0)),
        }

    def _meetings(self, kind: str) -> np.ndarray:
        pairs = self._evidence.pairs(kind)
        return np.array([pairs[a, b] + pairs[b, a] for a, b in pairwise(self.solution.order)])

    @property
    def confidence(self) -> float:
        return chance(self._models["runs confidence"], self.confidence_inputs())
