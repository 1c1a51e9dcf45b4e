"""The default method: the order that best explains the runs of terms in the text.

Its signals, weights and chances are in sql/order/; start at order_cells.sql.
"""

from __future__ import annotations

from collections import defaultdict
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np

from ordersql.order.likeliest import MOST_TO_LIST, Candidates, agreeing, aligned, contenders
from ordersql.order.query import Query
from ordersql.order.score import Runs, Score
from ordersql.order.search import TOLERANCE, Deadline, Floats, Solution, crossed_links
from ordersql.store.engine import Engine
from ordersql.support.resources import sql_text

_END_BONUS = 1e4  # more than any evidence is worth


class Cells:
    """The rows of `_osql.cell_arrays`: a score for each model, and the counts that results show."""

    def __init__(self, n: int, columns: dict[str, Any]) -> None:
        self.scores: dict[str, Score] = defaultdict(lambda: Score.zero(n))
        self.tallies: dict[str, Floats] = defaultdict(
            lambda: np.zeros((n, n)), mentions=np.zeros(n)
        )
        for name, scope, numbers, values, earned in zip(*columns.values(), strict=True):
            terms = np.asarray(numbers, int).reshape(len(values), -1) - 1
            if scope == "whole":
                earned = np.asarray(earned).reshape(len(values), -1)
                self.scores[name].runs.append(Runs(terms, np.asarray(values), earned))
            else:
                cells = (
                    self.tallies[name] if scope == "tally" else getattr(self.scores[name], scope)
                )
                cells[tuple(terms.T)] = values

    @property
    def meets(self) -> np.ndarray:
        """For each two terms, whether a document or their labels relate them, either way round."""
        related = self.tallies["document"] + self.tallies["labels"]
        return related + related.T > 0

    @property
    def alternatives(self) -> np.ndarray:
        """For each two terms, whether they are branches that their labels give no order."""
        forked = self.tallies["exclusive"] + self.tallies["either order"]
        return np.asarray(forked > self.tallies["labels"])

    @classmethod
    def of(cls, query: Query) -> Cells:
        parameters = [query.spellings, query.keys, query.within]
        return cls(len(query), query.database.arrays(sql_text("queries/run_arrays"), parameters))


class RunsOrder(NamedTuple):
    solution: Solution
    strengths: list[float]
    confidence: float
    direction: float
    inputs: dict[str, float]  # those of the confidence that are not cells
    branches: list[str | None]  # for each link


def by_runs(
    engine: Engine, cells: Cells, deadline: Deadline, first: int | None = None
) -> RunsOrder:
    """Finds the line that the terms lie on, and then which end comes first."""
    score, direction = cells.scores["runs order"], cells.scores["runs direction"]
    n = len(score)
    lines = _lines(engine, score if first is None else _ending_in(first, score), deadline)
    best = lines.best()
    line = min(_facing(each, direction, first) for each in best.tolist())
    margin, free = direction.margin(line), cells.alternatives
    order, forks = _by_depth(line, free)
    # Two terms have one line, so their link is as firm as its direction.
    by_direction = n == 2 and first is None
    crossed = crossed_links(order, aligned(best[~agreeing(best, line, free)], order).tolist())
    if by_direction:
        crossed = [abs(margin) < TOLERANCE]
    tied = _gaps(cells, order) | crossed
    branches = [
        ("exclusive" if cells.tallies["exclusive"][link] else "either order") if is_fork else None
        for link, is_fork in zip(pairwise(order), forks, strict=True)
    ]
    answer = {
        "terms": order,
        "n_ties": int((tied & ~forks).sum()),
        "has_labels": bool(cells.tallies["labels"].any()),
        "anchored": first is not None,
        "chance": lines.chances[agreeing(lines.orders, line, free)].sum(),
        "margin": margin,
        "support": cells.scores["runs confidence"].of(line),
        "link_chances": lines.strengths(order, free),
    }
    ((confidence, facing, inputs, strengths),) = engine.rows(
        sql_text("queries/runs_confidence"), answer
    ).values
    strengths = [facing] if by_direction else strengths
    solution = Solution(order, n <= MOST_TO_LIST, (tied | forks).tolist())
    return RunsOrder(solution, strengths, confidence, facing, inputs, branches)


def _by_depth(line: list[int], free: np.ndarray) -> tuple[list[int], np.ndarray]:
    """Puts branches side by side, step for step. Also says which links join two alternatives."""
    depths: dict[int, int] = {}
    for term in line:
        depths[term] = 1 + max((d for t, d in depths.items() if not free[t, term]), default=0)
    order = sorted(line, key=depths.__getitem__)
    return order, np.diff([depths[term] for term in order]) == 0


def _gaps(cells: Cells, order: list[int]) -> np.ndarray:
    """For each link, whether no term before it meets any term after it."""
    meets = cells.meets[np.ix_(order, order)]
    return np.array([not meets[:cut, cut:].any() for cut in range(1, len(order))])


def _ending_in(term: int, score: Score) -> Score:
    """Every link costs the term the bonus, and at an end it has only one."""
    beside = score.beside.copy()
    beside[term] -= _END_BONUS
    beside[:, term] -= _END_BONUS
    return Score(score.before, beside, score.runs)


def _lines(engine: Engine, score: Score, deadline: Deadline) -> Candidates:
    orders = contenders(score, deadline)
    chances = engine.arrays(sql_text("queries/line_chances"), score(orders).T.tolist())
    return Candidates(orders, chances["_chance"])


def _facing(line: list[int], direction: Score, first: int | None) -> list[int]:
    if first is not None:
        return line if line[0] == first else line[::-1]
    return line if direction.margin(line) > -TOLERANCE else line[::-1]
