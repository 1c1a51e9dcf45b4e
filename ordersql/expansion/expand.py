"""Lists the terms that imply a seed."""

from __future__ import annotations

from collections.abc import Iterable

from ordersql.errors import InputError
from ordersql.expansion.lookup import require_terms
from ordersql.expansion.measures import check_measure
from ordersql.store.database import Database
from ordersql.store.terms import check_term
from ordersql.support.arguments import check_top
from ordersql.support.rows import Rows


def seed_list(seeds: str | Iterable[str]) -> list[str]:
    typed = list(seeds) if isinstance(seeds, Iterable) and not isinstance(seeds, str) else [seeds]
    if not typed:
        raise InputError("There is nothing to expand. Give at least one seed.")
    return [check_term(seed) for seed in typed]


def expand(database: Database, seeds: list[str], measure: str, top: int, broader: bool) -> Rows:
    measure = check_measure(measure)
    check_top(top)
    require_terms(database, seeds)
    # Constants, unlike parameters, let DuckDB drop the work of the other measures while it plans.
    return database.rows(
        f"from expand(?::varchar[], '{measure}', {int(top)}, {bool(broader)})", [seeds]
    )
