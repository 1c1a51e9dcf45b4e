"""Ordering, beside warm Lucene and HiGHS."""

import statistics
import string
import time
from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np

from benchmarks.corpora import Bench
from benchmarks.peers import highs
from benchmarks.peers.lucene import Lucene
from benchmarks.timing import Row, agree, time_row, warm
from ordersql.order.kemeny import kemeny_order
from ordersql.order.search import Deadline

QUERIES = [
    ["spring", "summer", "autumn", "winter", "night"],
    "january february march april may june july august september october november december".split(),
    list(string.ascii_lowercase),
]
WEEKDAYS = ["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"]
NUMBERS = ["one", "two", "three", "four", "five", "six", "seven"]


def _warm_lucene(lucene: Lucene, command: str, terms: list[str], rounds: int) -> tuple[float, Any]:
    times = []
    for _ in range(rounds):
        answer = lucene.ask(command, *terms)
        times.append(lucene.seconds)
    return statistics.median(times[rounds // 2 :]), answer


def counts(bench: Bench) -> Iterator[Row]:
    with bench.open() as corpus, Lucene(bench.work) as lucene:
        lucene.index_tokens_of(corpus)

        def fetch(query: str) -> list[Any]:
            return [value for (value,) in corpus.sql(query).fetchall()]

        for terms in QUERIES:
            n = len(terms)
            matrix, ours = warm(partial(fetch, f"select df from precedence({terms})"))
            peer, theirs = _warm_lucene(lucene, "precedence", terms, 30)
            agree("precedence", ours, [df for cell, df in enumerate(theirs) if cell % (n + 1)])
            yield time_row(f"`precedence`, {n} terms; Lucene", matrix, peer, 3)

            single, ours = warm(partial(fetch, f"select df({terms})"))
            peer, theirs = _warm_lucene(lucene, "df", terms, 200)
            agree("df", ours, [theirs])
            yield time_row(f"`df`, {n} terms; Lucene", single, peer)
            yield time_row("the same; our `precedence`", single, matrix, 0.5)

        for name, terms in (("weekdays", WEEKDAYS), ("`one` to `seven`", NUMBERS)):
            seconds, result = warm(partial(corpus.order, terms, "total"))
            peer, theirs = _warm_lucene(lucene, "total", terms, 2)
            agree("total", result.df, theirs)
            yield time_row(f"`total`, {name}; Lucene, all permutations", seconds, peer, 100)


def proofs(bench: Bench) -> Iterator[Row]:
    """No peer finishes these, so they stand beside the time that they should stay under."""
    long = {"12 months": QUERIES[1], "26 letters": QUERIES[2]}
    long["`one` to `ten`"] = [*NUMBERS, "eight", "nine", "ten"]
    with bench.open() as corpus:
        for name, terms in long.items():
            seconds, result = warm(partial(corpus.order, terms, "total"), repeats=3)
            agree("proofs", result.optimal, True)
            yield time_row(f"`total` proves {name}; one second", seconds, 1, 1)


def kemeny(bench: Bench) -> Iterator[Row]:
    ours = peer = 0.0
    for path in sorted((bench.data / "lolib").glob("*.txt")):
        n, *cells = map(int, path.read_text().split())
        matrix = np.reshape(cells, (n, n)).astype(float)
        started = time.perf_counter()
        order = kemeny_order(matrix, Deadline(600)).order
        between = time.perf_counter()
        optimum = highs.best_score(matrix)
        ours, peer = ours + between - started, peer + time.perf_counter() - between
        agree("kemeny", np.triu(matrix[np.ix_(order, order)], 1).sum(), optimum)
    yield time_row("`kemeny`, five LOLIB problems; HiGHS", ours, peer, 2)
