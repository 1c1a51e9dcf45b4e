"""Finds the order with the highest score, and its closest rivals."""

from __future__ import annotations

from functools import cache
from heapq import nsmallest
from itertools import combinations, permutations
from typing import NamedTuple

import numpy as np

from ordersql.order.kemeny import good_order
from ordersql.order.score import Score
from ordersql.order.search import TOLERANCE, Deadline, Floats, Integers, moved

MOST_TO_LIST = 7  # 2,520 lines
_MOST_CUTS = 11  # the weakest links, between which blocks are moved
_SEED_RUNS = 3


class Candidates(NamedTuple):
    """Orders, without their reverses, and the chance of each either way round."""

    orders: Integers
    chances: Floats

    def best(self) -> Integers:
        return np.asarray(self.orders[self.chances >= self.chances.max() * (1 - TOLERANCE)])

    def strengths(self, order: list[int], free: np.ndarray) -> list[float]:
        """For each link of `order`: the chance of its two terms being that way round.

        A link between alternatives stands for that from the last term that is none.
        """
        places = np.argsort(aligned(self.orders, order))
        pairs = [
            (next((a for a in order[at - 1 :: -1] if not free[a, b]), order[at - 1]), b)
            for at, b in enumerate(order[1:], 1)
        ]
        return [float(self.chances[places[:, a] < places[:, b]].sum()) for a, b in pairs]


def aligned(orders: Integers, order: list[int]) -> Integers:
    """Each of `orders` or its reverse, whichever is nearer to `order`."""
    trend = np.argsort(order)[orders] @ (np.arange(len(order)) - (len(order) - 1) / 2)
    return np.where(trend[:, None] < 0, orders[:, ::-1], orders)


def agreeing(orders: Integers, order: list[int], free: np.ndarray) -> np.ndarray:
    """Which of `orders` are `order`, or its reverse, but for the pairs that are `free`."""
    bound = np.triu(~free[np.ix_(order, order)], 1)
    # Without free pairs the neighbours decide, which spares a long order its square.
    earlier, later = np.nonzero(bound if free.any() else np.eye(len(order), k=1))
    places = np.argsort(orders)[:, order]
    rises = places[:, earlier] < places[:, later]
    return np.asarray(rises.all(axis=1) | ~rises.any(axis=1))


def contenders(score: Score, deadline: Deadline) -> Integers:
    """All orders of a few terms; for more, the surroundings of several local optima."""
    if len(score) <= MOST_TO_LIST:
        return all_orders(len(score))
    peaks = {tuple(_peak(score, seed, deadline)) for seed in _seeds(score)}
    return distinct(np.concatenate([neighbours(score, list(peak)) for peak in peaks]))


def distinct(orders: Integers) -> Integers:
    return np.unique(np.where(orders[:, :1] < orders[:, -1:], orders, orders[:, ::-1]), axis=0)


@cache
def all_orders(n: int) -> Integers:
    return np.array([order for order in permutations(range(n)) if order[0] < order[-1]])


def _seeds(score: Score) -> list[list[int]]:
    """The order of the pair votes, and that order overruled by each of the weightiest runs."""
    margins = score.before - score.before.T
    voted = good_order(margins)
    seeds = [voted]
    runs = [
        (-weight * len(run) ** 2, run)
        for group in score.runs
        for weight, run in zip(group.weights.tolist(), group.terms.tolist(), strict=True)
    ]
    for _, run in nsmallest(_SEED_RUNS, runs):
        seed = np.array(voted)
        forward = np.triu(margins[np.ix_(run, run)]).sum() >= 0
        seed[np.isin(seed, run)] = run if forward else run[::-1]
        if seed.tolist() not in seeds:
            seeds.append(seed.tolist())
    return seeds


def _peak(score: Score, order: list[int], deadline: Deadline) -> list[int]:
    while not deadline.passed():
        if (climbed := score.climb(order)) != order:
            order = climbed
            continue
        orders = neighbours(score, order)
        scores = score(orders)
        row, reverse = divmod(int(scores.argmax()), 2)
        if scores.max() <= scores[0, 0] + TOLERANCE:
            break
        order = orders[row, :: -1 if reverse else 1].tolist()
    return order


def neighbours(score: Score, order: list[int]) -> Integers:
    """`order`, its adjacent swaps, and the moves and reversals of blocks between weak links."""
    n = len(order)
    bonds = (score.beside + score.beside.T)[order[:-1], order[1:]]
    cuts = sorted([0, n, *(np.argsort(bonds, kind="stable")[:_MOST_CUTS] + 1).tolist()])
    found = [order, *(moved(order, place, place + 1) for place in range(n - 1))]
    found += [order[:a] + order[a:b][::-1] + order[b:] for a, b in combinations(cuts, 2)]
    found += [order[:a] + order[b:c] + order[a:b] + order[c:] for a, b, c in combinations(cuts, 3)]
    return np.array(found)
