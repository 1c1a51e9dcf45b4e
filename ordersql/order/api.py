"""The order methods of a Corpus."""

from __future__ import annotations

from collections.abc import Iterable

from ordersql.database import Database
from ordersql.errors import InputError
from ordersql.order.result import OrderResult
from ordersql.terms import listed

# Each method, with the most terms that it takes.
METHODS = {"total": 50, "partial": 300, "kemeny": 300, "ngd": 100, "ngd-min": 100}


class OrderMethods:
    _database: Database

    def order(
        self, terms: Iterable[str], method: str = "partial", *, time_limit: float = 30
    ) -> OrderResult:
        """Put terms in the order that the corpus gives them."""
        from ordersql.order.methods import answer
        from ordersql.order.query import Query
        from ordersql.order.search import Deadline

        if method not in METHODS:
            raise InputError(f"There is no method '{method}'. Use {listed(list(METHODS), 'or')}.")
        deadline = Deadline(time_limit)
        return answer(Query(self._database, terms, method, METHODS[method]), method, deadline)
