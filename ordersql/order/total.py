"""The paper's total order (Eq. 4): the permutation with the highest df, by branch and bound.

A node is an order of the rarest few terms, and its children put the next term in each gap. Adding
a term can only lose documents, so a node's df bounds all below it. Rare terms fit few orders,
which makes that bound fall early.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ordersql.order.search import Deadline, Integers, Solution, crossed_links, moved

_BATCH = 20_000  # (node, document) pairs in one array operation: few enough to stay in cache
_MOST_RIVALS = 50


class Occurrences:
    """Where the terms are in the documents that hold them all.

    The documents are laid end to end as slots, one for each start of a term and one for each
    document's end. A match that fails runs on into another document, and is known by
    that.
    """

    def __init__(
        self, n: int, terms: Integers, documents: Integers, starts: Integers, stops: Integers
    ) -> None:
        offsets = documents.astype(np.int64) << 32
        bases = np.flatnonzero(np.bincount(documents)) << 32
        ends = bases + (1 << 31)
        slots = np.sort(np.concatenate([[-1], offsets + starts, ends, [1 << 62]]))
        self.first = np.searchsorted(slots, bases).astype(np.int32)
        self.last = np.searchsorted(slots, ends).astype(np.int32)
        # after[t, s]: where the earliest t from s ends. before[t, s]: where the latest t that ends
        # by s starts.
        self.after = np.full((n, len(slots)), len(slots) - 1, np.int32)
        self.before = np.zeros((n, len(slots)), np.int32)
        start_slots = np.searchsorted(slots, offsets + starts)
        stop_slots = np.searchsorted(slots, offsets + stops)
        self.after[terms, start_slots] = stop_slots
        self.before[terms, stop_slots] = start_slots
        np.minimum.accumulate(self.after[:, ::-1], axis=1, out=self.after[:, ::-1])
        np.maximum.accumulate(self.before, axis=1, out=self.before)
        spread = [np.log(np.unique(documents[terms == t], return_counts=True)[1]) for t in range(n)]
        self.rarest_first = sorted(range(n), key=lambda t: spread[t].sum())

    def reached(self, order: Sequence[int]) -> Integers:
        slots = self.first
        for term in order:
            slots = self.after[term, slots]
        return slots

    def df(self, order: Sequence[int]) -> int:
        return int(np.count_nonzero(self.reached(order) <= self.last))

    def fits(self, nodes: _Nodes, term: int, first: Integers) -> np.ndarray:
        """For each gap and each (node, document) pair: does the document allow the term there?"""
        rows = (nodes.orders.T * self.after.shape[1])[:, nodes.node]
        earliest = [first[nodes.document]]
        for row in rows:
            earliest.append(self.after.take(row + earliest[-1]))
        latest = self.last[nodes.document]
        fits = np.empty((len(earliest), len(latest)), bool)
        for gap in reversed(range(len(earliest))):
            np.less_equal(self.after[term].take(earliest[gap]), latest, out=fits[gap])
            if gap:
                latest = self.before.take(rows[gap - 1] + latest)
        return fits


class _Nodes(NamedTuple):
    orders: Integers  # a row a node
    node: Integers  # with `document`: the documents that match each node, sorted by node
    document: Integers


def total_order(found: Occurrences, guess: list[int], deadline: Deadline) -> Solution:
    """`guess` is any good order; it only speeds the proof."""
    guess = _improved(found, guess, deadline)
    best = _search(found, [], max(found.df(guess), 1), _MOST_RIVALS, deadline) or [guess]
    proved = not deadline.reached
    order, df = min(best), found.df(best[0])
    if len(best) >= _MOST_RIVALS:
        order = _first_alphabetically(found, order, df, deadline)
    swaps = [moved(order, place, place + 1) for place in range(len(order) - 1)]
    rivals = best + [swap for swap in swaps if found.df(swap) == df]
    return Solution(order, proved, crossed_links(order, rivals))


def _improved(found: Occurrences, order: list[int], deadline: Deadline) -> list[int]:
    """Moves one term at a time to its best gap, until none gains."""
    if not found.df(order):
        order = np.argsort(found.after[:, found.first[0]], kind="stable").tolist()
    everything = np.arange(len(found.first))
    previous = -1
    while (df := found.df(order)) > previous and not deadline.passed():
        previous = df
        for term in found.rarest_first:
            rest = np.array([[other for other in order if other != term]])
            fits = found.fits(_Nodes(rest, everything * 0, everything), term, found.first)
            order = moved(order, order.index(term), int(fits.sum(axis=1).argmax()))
    return order


def _search(
    found: Occurrences, prefix: list[int], floor: int, most: int, deadline: Deadline
) -> list[list[int]]:
    """The best orders that start with `prefix` and reach df `floor`; about `most` if more tie."""
    terms = [term for term in found.rarest_first if term not in prefix]
    first = found.reached(prefix)
    alive = np.flatnonzero((found.after[terms][:, first] <= found.last).all(axis=0))
    stack = [_Nodes(np.empty((1, 0), np.int64), alive * 0, alive)] if len(alive) >= floor else []
    best: list[list[int]] = []
    while stack and not deadline.passed():
        nodes = stack.pop()
        depth = nodes.orders.shape[1]
        fits = found.fits(nodes, terms[depth], first)
        edges = np.searchsorted(nodes.node, np.arange(len(nodes.orders)))
        dfs = np.add.reduceat(fits, edges, axis=1, dtype=np.int32)
        complete = depth + 1 == len(terms)
        if complete and dfs.max() > floor:
            floor, best = int(dfs.max()), []
        keep = dfs >= floor + (len(best) >= most)
        gaps, parents = np.nonzero(keep)
        orders = _inserted(nodes.orders[parents], terms[depth], gaps)
        if complete:
            best += [prefix + order for order in orders[:most].tolist()]
        elif len(orders):
            matches = np.nonzero(fits & keep[:, nodes.node])[1]
            stack += _batches(orders, dfs[keep], nodes.document[matches])
    return best


def _inserted(orders: Integers, term: int, gaps: Integers) -> Integers:
    result = np.full((len(orders), orders.shape[1] + 1), term)
    result[np.arange(result.shape[1]) != gaps[:, None]] = orders.ravel()
    return result


def _batches(orders: Integers, dfs: Integers, documents: Integers) -> list[_Nodes]:
    edges = np.concatenate([[0], np.cumsum(dfs)])
    step = max(1, _BATCH * len(dfs) // len(documents))
    batches = []
    for low in range(0, len(dfs), step):
        high = min(low + step, len(dfs))
        node = np.repeat(np.arange(high - low), dfs[low:high])
        batches.append(_Nodes(orders[low:high], node, documents[edges[low] : edges[high]]))
    return batches


def _first_alphabetically(
    found: Occurrences, order: list[int], df: int, deadline: Deadline
) -> list[int]:
    """When too many orders tie to list them: fix one place at a time."""
    for place in range(len(order) - 1):
        for term in sorted(other for other in order[place:] if other < order[place]):
            if better := _search(found, [*order[:place], term], df, 1, deadline):
                order = better[0]
                break
    return order
