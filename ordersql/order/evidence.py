"""What the corpus says about a query's terms, as arrays: the input of the method `runs`."""

from __future__ import annotations

from collections import defaultdict
from dataclasses import dataclass
from typing import Any

import numpy as np

from ordersql.order.query import Query
from ordersql.order.search import Floats, Integers
from ordersql.support.resources import sql_text

# Above this share of capitals the terms may be names, which have dates and not degrees.
_NAMES = 0.25


@dataclass
class Evidence:
    runs: dict[str, list[tuple[Integers, Floats]]]  # by kind, then length: terms and weights
    mentions: Floats  # of each term, as typed
    graded: Floats  # those that follow a word of degree
    capitals: float  # the share of mentions with a capital, averaged over the terms
    earlier: Floats  # from -1 to 1: how far the row's dates lie before the column's
    nested: Floats  # 1 where the row's text is part of the column's

    def __len__(self) -> int:
        return len(self.mentions)

    def pairs(self, kind: str, *, neighbours: bool = False, alone: bool = False) -> Floats:
        """The weight of the runs that have the row's term before, or just before, the column's.

        With `alone`, only runs of just those two terms count.
        """
        n = len(self)
        totals = np.zeros(n * n)
        for terms, weights in self.runs.get(kind, []):
            if alone and terms.shape[1] > 2:
                continue
            for step in range(1, 2 if neighbours else terms.shape[1]):
                cells = terms[:, :-step] * n + terms[:, step:]
                np.add.at(totals, cells.ravel(), weights.repeat(cells.shape[1]))
        return totals.reshape(n, n)


def gather(query: Query) -> Evidence:
    def rows(macro: str) -> list[tuple[Any, ...]]:
        text = f"with m as materialized (from _osql.mentions($1, $2)) from _osql.{macro}('m')"
        return query.database.rows(text, [query.spellings, query.within]).values

    n = len(query)
    groups = query.database.arrays(sql_text("queries/run_arrays"), [query.spellings, query.within])
    runs = defaultdict(list)
    for kind, length, terms, weights in zip(*groups.values(), strict=True):
        runs[kind].append((np.asarray(terms, int).reshape(-1, length) - 1, np.asarray(weights)))

    counts = np.zeros((3, n))
    for term, *values in rows("mention_counts"):
        counts[:, term - 1] = values
    mentions, as_typed, capitalised = counts
    capitals = float(np.mean(capitalised / np.maximum(mentions, 1)))
    dates = rows("dates") if capitals >= _NAMES else []
    graded = np.zeros(n)
    for term, count in rows("graded") if capitals < _NAMES else []:
        graded[term - 1] = count
    nested = [[one != other and one in other for other in query.keys] for one in query.keys]
    return Evidence(
        dict(runs), as_typed, graded, capitals, _earlier(dates, mentions), np.array(nested, float)
    )


def _earlier(dates: list[tuple[int, int, int]], mentions: Floats) -> Floats:
    """P(the row's year < the column's) - P(the reverse), shrunk where dates are few."""
    if not dates:
        return np.zeros((len(mentions), len(mentions)))
    terms, years, counts = np.array(dates).T
    histogram = np.zeros((len(mentions), np.ptp(years) + 1))
    histogram[terms - 1, years - years.min()] = counts
    totals = histogram.sum(axis=1)
    not_later = histogram.cumsum(axis=1) @ histogram.T
    fewer = np.minimum.outer(totals, totals)
    dated_share = np.mean(1 - np.exp(-totals / np.maximum(mentions, 1)))
    lead = (not_later - not_later.T) / np.maximum(np.outer(totals, totals), 1)
    return np.asarray(lead * fewer / (fewer + 3) * dated_share)
