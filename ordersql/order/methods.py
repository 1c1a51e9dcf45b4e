"""Runs one order method on a query, and says how far to trust its answer."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from ordersql.errors import NoEvidenceError
from ordersql.order.chains import chain_order
from ordersql.order.confidence import chance, count_direction_inputs, count_inputs, shares
from ordersql.order.inflections import respell
from ordersql.order.kemeny import good_order, kemeny_order
from ordersql.order.labels import read_labels
from ordersql.order.pairwise import cycles, partial_order
from ordersql.order.query import Query
from ordersql.order.result import Link, OrderResult, Quotation
from ordersql.order.runs import Cells, by_runs
from ordersql.order.search import Deadline, Floats, Solution, moved
from ordersql.order.total import total_order

COUNTING_METHODS = ("total", "partial", "kemeny", "ngd", "ngd-min")
_UNDIRECTED = ("ngd", "ngd-min")
_SUPPORT_KINDS = ("list", "sentence", "sequence", "intensity", "structure", "chain")
_TELLING_STRUCTURE = 0.2  # an index or a menu weighs less


class _Answer(NamedTuple):
    solution: Solution
    confidence: float
    direction: float
    strengths: list[float]
    votes: Floats  # what cycles are looked for in
    support: dict[str, Floats]
    df: int | None = None
    basis: tuple[str, ...] = ("prose",)
    branches: Sequence[str | None] = ()


def order_terms(
    query: Query, method: str, first: int | None, deadline: Deadline, *, explain: bool
) -> OrderResult:
    if method == "runs":
        found = _by_runs(query, first, deadline)
    else:
        found = _by_counts(query, method, first, deadline)
    order, counts = found.solution.order, query.precedence
    quotations = _quotations(query, order) if explain else {}
    links = [
        Link(
            earlier=query.terms[a],
            later=query.terms[b],
            strength=found.strengths[place],
            tied=found.solution.tied[place],
            forward=int(counts[a, b]),
            backward=int(counts[b, a]),
            runs={kind: (float(w[a, b]), float(w[b, a])) for kind, w in found.support.items()},
            quotations=quotations.get(place, ()),
            branch=found.branches[place] if found.branches else None,
        )
        for place, (a, b) in enumerate(pairwise(order))
    ]
    return OrderResult(
        order=[query.terms[term] for term in order],
        method=method,
        optimal=found.solution.optimal,
        confidence=found.confidence,
        direction_confidence=found.direction if first is None else 1.0,
        links=links,
        cycles=[[query.terms[term] for term in cycle] for cycle in cycles(found.votes, order)],
        counts=counts[np.ix_(order, order)].astype(int).tolist(),
        timed_out=deadline.reached,
        df=found.df,
        basis=found.basis,
        non_answers=tuple(query.non_answers),
    )


def _by_runs(query: Query, first: int | None, deadline: Deadline) -> _Answer:
    read_labels(query)
    cells = Cells.of(query)
    unseen = np.flatnonzero(cells.tallies["mentions"] + cells.tallies["labels"].sum(axis=1) == 0)
    if len(unseen) and respell(query, unseen.tolist()):
        cells = Cells.of(query)
    query.require_evidence(cells.meets, inflected=True)
    found = by_runs(query.database, cells, deadline, first)
    support = {kind: cells.tallies[kind] for kind in _SUPPORT_KINDS}
    return _Answer(
        found.solution,
        found.confidence,
        found.direction,
        found.strengths,
        support["sentence"],
        support,
        basis=_basis(cells, found.solution.order) if query.database.meta.n_tokens else ("labels",),
        branches=found.branches,
    )


def _basis(cells: Cells, order: list[int]) -> tuple[str, ...]:
    """A link rests on its labels, unless the text overrules them; else on a list or prose."""
    links = (order[:-1], order[1:])
    labelled = cells.tallies["labels"][links] > 0
    settled = cells.tallies["by labels"][np.ix_(order, order)]
    overruled = np.triu(settled).any() and np.tril(settled).any()
    shown = cells.tallies["structure"] + cells.tallies["structure"].T
    of_text = np.where(shown[links] >= _TELLING_STRUCTURE, "lists", "prose")
    bases = Counter(np.where(labelled & ~overruled, "labels", of_text).tolist())
    found = [basis for basis, _ in bases.most_common()]
    return (*found, "labels") if overruled else tuple(found)


def count_solution(query: Query, method: str, deadline: Deadline) -> Solution:
    counts = query.precedence
    query.require_evidence(counts > 0)
    if method == "total":
        solution = total_order(query.occurrences, good_order(counts - counts.T), deadline)
        if solution.optimal and not query.occurrences.df(solution.order):
            raise NoEvidenceError(
                "No document holds all the terms without overlap, so `total` has nothing to count. "
                "Use the method `runs` or `partial`, or fewer terms."
            )
        return solution
    if method == "partial":
        return partial_order(counts)
    if method == "kemeny":
        return kemeny_order(counts, deadline)
    return chain_order(query.distances, largest=method == "ngd", deadline=deadline)


def _by_counts(query: Query, method: str, first: int | None, deadline: Deadline) -> _Answer:
    solution = count_solution(query, method, deadline)
    directed = method not in _UNDIRECTED
    if first is not None:
        solution = _starting_with(first, solution, directed=directed)
    counts, order = query.precedence, solution.order
    confidence = chance(query.database, f"{method} confidence", count_inputs(counts, order))
    direction = chance(query.database, "count direction", count_direction_inputs(counts, order))
    return _Answer(
        solution,
        # A tied group is as likely to be in any of its orders.
        confidence=min(confidence, 0.5 ** sum(solution.tied)),
        direction=direction if directed else 0.5,
        strengths=np.diag(shares(counts, order), 1).tolist(),
        votes=counts,
        support={},
        df=query.occurrences.df(order) if method == "total" else None,
    )


def _starting_with(first: int, solution: Solution, *, directed: bool) -> Solution:
    """Turns the order round if `first` is in its later half, and then moves it to the front."""
    order, optimal, tied = solution
    place = order.index(first)
    # A term that ties with all before it is in the later half only by the alphabet.
    if place == len(order) - 1 or (2 * place >= len(order) and not all(tied[:place])):
        order, optimal, tied = order[::-1], optimal and not directed, tied[::-1]
    place = order.index(first)
    if not place:
        return Solution(order, optimal, [False, *tied[1:]])
    joined = [*tied[: place - 1], tied[place - 1] and tied[place], *tied[place + 1 :]]
    return Solution(moved(order, place, 0), False, [False, *joined])


def _quotations(query: Query, order: list[int]) -> dict[int, tuple[Quotation, ...]]:
    terms = [query.spellings[term] for term in order]
    found: dict[int, tuple[Quotation, ...]] = {}
    for link, *quotation in query.database.rows(
        "from _osql.quotations($1, $2)", [terms, query.within]
    ).values:
        found[link - 1] = (*found.get(link - 1, ()), Quotation(*quotation))
    return found
