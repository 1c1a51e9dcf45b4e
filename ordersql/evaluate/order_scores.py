"""Gold sequences, and how well one answer matches one of them."""

from __future__ import annotations

from collections import defaultdict
from typing import NamedTuple
from unicodedata import normalize

import numpy as np

from ordersql.errors import InputError
from ordersql.order.search import Floats
from ordersql.read.tables import TableLike, numbers, read_table
from ordersql.support.progress import notify
from ordersql.support.wording import listed


class Gold(NamedTuple):
    id: str
    terms: list[str]
    ranks: Floats  # equal ranks are ties

    @property
    def pairs(self) -> int:
        """The pairs of terms that the gold puts in an order."""
        return int(np.less.outer(self.ranks, self.ranks).sum())


class Scores(NamedTuple):
    exact: float  # every pair right, or every pair reversed
    forward: float  # every pair right
    kt_prime: float
    tau: float
    pairwise: float


REFUSED = Scores(0.0, 0.0, 0.0, 0.0, 0.0)


def read_gold(table: TableLike, encoding: str | None = None) -> list[Gold]:
    """Rows of sequence_id, rank, term. Sequences whose terms all tie are left out."""
    columns = read_table(table, ["sequence_id", "rank", "term"], encoding=encoding)
    ranked = [row for row, rank in enumerate(columns["rank"]) if rank is not None]
    if 0 < len(ranked) < len(columns["rank"]):
        notify(f"Left out, as having no rank: {len(columns['rank']) - len(ranked):,} terms.")
        columns = {name: [cells[row] for row in ranked] for name, cells in columns.items()}
    ranks = numbers(columns["rank"], "rank", "The gold table")
    members = defaultdict(list)
    first_spelling: dict[str, str] = {}
    for row, cells in enumerate(zip(columns["sequence_id"], columns["term"], strict=True)):
        if not all(isinstance(cell, str) for cell in cells):
            raise InputError(f"The gold table, data row {row + 1}, needs a sequence_id and a term.")
        name = first_spelling.setdefault(normalize("NFKC", cells[0]).casefold(), cells[0])
        members[name].append((cells[1], ranks[row]))
    sequences = [
        Gold(name, [term for term, _ in sorted(rows)], np.array([rank for _, rank in sorted(rows)]))
        for name, rows in members.items()
    ]
    if not (ordered := [sequence for sequence in sequences if sequence.pairs]):
        raise InputError("The gold table has no sequence with two terms of different rank.")
    if unordered := [sequence.id for sequence in sequences if not sequence.pairs]:
        notify(f"Left out, with no two terms of different rank: {listed(unordered)}.")
    return ordered


def compare(gold: Gold, ranks: Floats, *, directed: bool = True) -> Scores:
    """`ranks` are the answer's, for the gold's terms. A pair that it ties earns nothing.

    An answer that has no direction cannot be forward, and gets half of the pairs that it separates.
    """
    signs = np.sign(np.subtract.outer(ranks, ranks))[np.greater.outer(gold.ranks, gold.ranks)]
    right, wrong = float(np.mean(signs > 0)), float(np.mean(signs < 0))
    exact, kt_prime = float(max(right, wrong) == 1), abs(right - wrong)
    if not directed:
        return Scores(exact, 0.0, kt_prime, 0.0, (right + wrong) / 2)
    return Scores(exact, float(right == 1), kt_prime, right - wrong, right)
