"""The order methods of a Corpus. NumPy and pandas are imported only when one is called."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import partial
from typing import TYPE_CHECKING

from ordersql.errors import InputError
from ordersql.order.result import OrderResult
from ordersql.store.database import Database, PathLike
from ordersql.support.wording import listed

if TYPE_CHECKING:
    import pandas as pd

    from ordersql.api.frames import Evaluation
    from ordersql.plot.picture import Picture
    from ordersql.read.tables import TableLike

# Each method, with the most terms that it takes.
METHODS = {"runs": 300, "total": 50, "partial": 300, "kemeny": 300, "ngd": 100, "ngd-min": 100}
TIME_LIMIT = 30.0


class Order(OrderResult):
    def plot(self, path: PathLike | None = None) -> Picture:
        """Draw the links and the precedence heat map, and save it if given a .png or .svg path."""
        from ordersql.plot.order import plot_order

        return plot_order(self).saved(path)


class OrderMethods:
    _database: Database

    def order(
        self,
        terms: Iterable[str],
        method: str = "runs",
        *,
        first: str | None = None,
        where: str | Sequence[str] | None = None,
        time_limit: float = TIME_LIMIT,
        explain: bool = False,
    ) -> Order:
        """Put terms in the order that the corpus gives them.

        `first` fixes the term that comes first. A search that takes more than `time_limit` seconds
        returns the best order so far. `explain` adds quotations to the result's links. `where`
        limits the evidence to the documents that pass filters such as "year>=2020".
        """
        from ordersql.order.methods import order_terms
        from ordersql.order.query import Query
        from ordersql.order.search import Deadline

        _check_method(method)
        if not isinstance(time_limit, int | float) or not time_limit >= 0:
            raise InputError(f"The time limit must be 0 seconds or more, not {time_limit!r}.")
        deadline = Deadline(time_limit)
        filters = [where] if isinstance(where, str) else list(where or ())
        query = Query(self._database, terms, method, METHODS[method], filters)
        start = None if first is None else query.index(first)
        return Order(**vars(order_terms(query, method, start, deadline, explain=explain)))

    def categorical(
        self, series: Iterable[str | None], method: str = "runs", *, first: str | None = None
    ) -> pd.Series:
        """The series with an ordered categorical dtype. Missing values stay missing.

        Values that differ only in case or spacing are merged. Raises if a value cannot be placed,
        or if the direction is doubtful and there is no `first`.
        """
        from ordersql.order.categorical import ordered_categorical

        order = partial(self.order, method=method, first=first)
        return ordered_categorical(series, order, anchored=first is not None)

    def evaluate_order(
        self,
        gold: TableLike,
        methods: Sequence[str] = tuple(METHODS),
        *,
        details: bool = False,
        time_limit: float = TIME_LIMIT,
        seed: int = 0,
        encoding: str | None = None,
    ) -> Evaluation:
        """Score methods on a table of sequence_id, rank, term: a row a method, and one for chance.

        With `details`, a row for each method and sequence.
        """
        from ordersql.api.frames import Evaluation
        from ordersql.evaluate.order import sequence_rows, summary
        from ordersql.evaluate.order_scores import read_gold

        methods = [methods] if isinstance(methods, str) else list(dict.fromkeys(methods))
        for method in methods:
            _check_method(method)
        rows = sequence_rows(
            self._database,
            read_gold(gold, encoding),
            methods,
            lambda terms, method: self.order(terms, method, time_limit=time_limit),
            seed,
        )
        return Evaluation(rows if details else summary(rows, seed))


def _check_method(method: str) -> None:
    if method not in list(METHODS):
        raise InputError(f"There is no method '{method}'. Use {listed(list(METHODS), 'or')}.")
