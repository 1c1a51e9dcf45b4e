"""The methods of a Corpus that find sequences."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from ordersql.api.order import TIME_LIMIT, Order, filters_of
from ordersql.errors import InputError
from ordersql.order.sequences.result import SequenceResult
from ordersql.store.database import Database
from ordersql.support.rows import Rows

if TYPE_CHECKING:
    import pandas as pd

    from ordersql.read.tables import TableLike

TOP_SEQUENCES = 20


class FoundSequence(SequenceResult, Order):
    pass


class SequenceMethods:
    _database: Database

    def sequence(
        self,
        terms: Iterable[str],
        *,
        where: str | Sequence[str] | None = None,
        explain: bool = False,
    ) -> FoundSequence:
        """Find the other members of the sequence that holds these terms, and order them all.

        The result is like that of `order`, with `members`, each of which has a confidence and a
        quotation, and `others`, if further sequences hold the terms.
        """
        from ordersql.order.search import Deadline
        from ordersql.order.sequences.completion import complete

        found = complete(self._database, terms, filters_of(where), Deadline(TIME_LIMIT), explain)
        return FoundSequence(**vars(found))

    def sequences(
        self, top: int = TOP_SEQUENCES, *, where: str | Sequence[str] | None = None
    ) -> pd.DataFrame:
        """The best-supported sequences of the corpus, each with its terms in the column `order`."""
        return self._sequence_rows(top, where).frame()

    def _sequence_rows(self, top: int, where: str | Sequence[str] | None) -> Rows:
        from ordersql.order.sequences.discovery import discover

        if not isinstance(top, int) or top < 1:
            raise InputError(f"`top` must be a whole number, 1 or more, not {top!r}.")
        return discover(self._database, filters_of(where), top)

    def evaluate_sequence(
        self, gold: TableLike, *, details: bool = False, seed: int = 0, encoding: str | None = None
    ) -> pd.DataFrame:
        """Score `sequence` on a table of sequence_id, rank, term, given two neighbours of each.

        With `details`, a row for each sequence of four terms or more.
        """
        from ordersql.evaluate.members import member_rows, member_summary
        from ordersql.evaluate.order_scores import read_gold

        sequences = read_gold(gold, encoding)
        rows = member_rows(
            self._database, sequences, lambda terms: self.sequence(terms).order, seed
        )
        return (rows if details else member_summary(rows)).frame()
