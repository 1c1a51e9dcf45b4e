"""Runs one order method on a query, and says how far to trust its answer."""

from __future__ import annotations

from itertools import pairwise

import numpy as np

from ordersql.order.chains import chain_order
from ordersql.order.kemeny import good_order, kemeny_order
from ordersql.order.pairwise import cycles, partial_order
from ordersql.order.query import Query
from ordersql.order.result import Link, OrderResult
from ordersql.order.search import Deadline
from ordersql.order.total import total_order


def answer(query: Query, method: str, deadline: Deadline) -> OrderResult:
    counts = query.precedence
    query.require_evidence(counts > 0)
    df = None
    if method == "total":
        solution, df = total_order(query.occurrences(), good_order(counts - counts.T), deadline)
    elif method == "partial":
        solution = partial_order(counts)
    elif method == "kemeny":
        solution = kemeny_order(counts, deadline)
    else:
        solution = chain_order(query.distances(), largest=method == "ngd", deadline=deadline)
    order = solution.order
    links = [
        Link(query.terms[a], query.terms[b], 0.5, tied, int(counts[a, b]), int(counts[b, a]))
        for (a, b), tied in zip(pairwise(order), solution.tied, strict=True)
    ]
    return OrderResult(
        [query.terms[t] for t in order],
        method,
        solution.optimal,
        0.5,
        0.5,
        links,
        [[query.terms[t] for t in c] for c in cycles(counts, order)],
        counts[np.ix_(order, order)].astype(int).tolist(),
        deadline.reached,
        df,
    )
