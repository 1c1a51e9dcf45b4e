"""The order methods of a Corpus. NumPy and pandas are imported only when one is called."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from typing import TYPE_CHECKING, overload

from ordersql.errors import InputError
from ordersql.order.result import OrderResult
from ordersql.store.database import Database, PathLike
from ordersql.support.progress import notify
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
        query = Query(self._database, terms, method, METHODS[method], filters_of(where))
        start = None if first is None else query.index(first)
        return Order(**vars(order_terms(query, method, start, deadline, explain=explain)))

    @overload
    def categorical(
        self,
        series: pd.DataFrame,
        method: str = ...,
        *,
        first: Mapping[str, str] | None = ...,
        non_answers: str = ...,
    ) -> pd.DataFrame: ...

    @overload
    def categorical(
        self,
        series: Iterable[str | None],
        method: str = ...,
        *,
        first: str | None = ...,
        non_answers: str = ...,
    ) -> pd.Series: ...

    def categorical(
        self,
        series: pd.DataFrame | Iterable[str | None],
        method: str = "runs",
        *,
        first: str | Mapping[str, str] | None = None,
        non_answers: str = "error",
    ) -> pd.Series | pd.DataFrame:
        """A Series with an ordered categorical dtype, or an error if its order is not sure.

        Of a DataFrame, a copy with the sure columns converted. `first` names the end that comes
        first; for a DataFrame, by column. Labels such as "Don't know" are refused, unless
        `non_answers` is "missing". Values that differ only in case or spacing are merged.
        """
        import pandas as pd

        from ordersql.order.categorical import categorical_frame, categorical_series
        from ordersql.order.verdict import check_non_answers

        _check_method(method)
        check_non_answers(non_answers)
        order = partial(self.order, method=method)
        if isinstance(series, pd.DataFrame):
            if isinstance(first, str):
                raise InputError(f"For a DataFrame, name the column: first={{COLUMN: {first!r}}}.")
            return categorical_frame(series, order, first, non_answers)
        if isinstance(first, Mapping):
            raise InputError("For one column, `first` must be a label, not a dict.")
        return categorical_series(series, order, first, non_answers)

    def columns(
        self,
        frame: TableLike,
        column: str | Sequence[str] | None = None,
        *,
        first: Mapping[str, str] | None = None,
        output: PathLike | None = None,
        encoding: str | None = None,
    ) -> pd.DataFrame:
        """A row for each text column of a DataFrame or file: its order, or why it has none.

        `column` names the only ones to try. `first` maps a column to the end that comes first.
        `output` is a .csv, .parquet or .xlsx file for the table, with ranks beside sure columns.
        """
        from ordersql.order.column_kinds import NUMBERS
        from ordersql.order.ranked_table import check_output, write_ranked
        from ordersql.order.table_columns import order_columns, report
        from ordersql.read.whole_table import read_whole

        named = [column] if isinstance(column, str) else list(column or ())
        path = None if output is None else check_output(output, frame)
        table = read_whole(frame, named, encoding)
        if table.remark:
            notify(table.remark)
        found = order_columns(table.labels(), self.order, named, first)
        if path:
            write_ranked(table, found, path)
        if table.from_file and not named:  # CSV stores numbers as text
            found = [each for each in found if each.verdict.reason != NUMBERS]
        return report(found)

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


def filters_of(where: str | Sequence[str] | None) -> list[str]:
    return [where] if isinstance(where, str) else list(where or ())


def _check_method(method: str) -> None:
    if method not in list(METHODS):
        raise InputError(f"There is no method '{method}'. Use {listed(list(METHODS), 'or')}.")
