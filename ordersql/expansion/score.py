"""Scores pairs of terms."""

from __future__ import annotations

import json
import os
import sys
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any, TypeAlias

from ordersql.errors import InputError
from ordersql.expansion.lookup import require_features, require_terms
from ordersql.store.database import Database
from ordersql.support.progress import notify
from ordersql.support.resources import sql_text
from ordersql.support.rows import Rows

if TYPE_CHECKING:
    from ordersql.read.tables import TableLike

Pair: TypeAlias = tuple[str | None, str | None]
Pairs: TypeAlias = "TableLike | Iterable[Sequence[str | None]]"


def score_one(database: Database, narrow: str, broad: str, measures: Sequence[str]) -> Rows:
    """Asked for alone, an unknown term is an error."""
    require_terms(database, [narrow, broad])
    return score_pairs(database, [(narrow, broad)], measures)


def score_many(
    database: Database, pairs: Pairs, measures: Sequence[str], encoding: str | None
) -> Rows:
    rows = score_pairs(database, _read_pairs(pairs, encoding), measures)
    if unknown := sum(row[-1] is None for row in rows.values):
        notify(f"Pairs with an unknown term, and so no score: {unknown:,} of {len(rows.values):,}.")
    return rows


def score_pairs(database: Database, pairs: Sequence[Pair], measures: Sequence[str]) -> Rows:
    """A row for each pair, in order. `measures` must have been checked."""
    require_features(database)
    query = f"select narrow, broad, {', '.join(measures)} from ({sql_text('queries/score')})"
    # One JSON text binds far faster than a long list.
    return database.rows(query, [json.dumps(pairs)])


def _read_pairs(pairs: Any, encoding: str | None) -> list[Pair]:
    pandas = sys.modules.get("pandas")
    if isinstance(pairs, str | os.PathLike) or (pandas and isinstance(pairs, pandas.DataFrame)):
        from ordersql.read.tables import read_table

        columns = read_table(pairs, ("narrow", "broad"), encoding=encoding)
        pairs = zip(columns["narrow"], columns["broad"], strict=True)
    if not isinstance(pairs, Iterable):
        raise InputError(f"Pairs must be a list, a DataFrame or a path, not {pairs!r:.60}.")
    return [_checked_pair(pair) for pair in pairs]


def _checked_pair(pair: Any) -> Pair:
    terms = tuple(pair) if isinstance(pair, Iterable) and not isinstance(pair, str) else ()
    if len(terms) != 2 or not all(term is None or isinstance(term, str) for term in terms):
        raise InputError(f"A pair must be two terms, like ('juice', 'food'), not {pair!r:.60}.")
    narrow, broad = (term and term.encode(errors="replace").decode() for term in terms)
    return narrow, broad
