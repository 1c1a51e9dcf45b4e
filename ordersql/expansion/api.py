"""The expansion methods of a Corpus."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from ordersql.database import Database
from ordersql.expansion import expand, score
from ordersql.expansion.measures import DEFAULT_MEASURE, check_measures

if TYPE_CHECKING:
    import pandas as pd


class ExpansionMethods:
    _database: Database

    def expand(
        self,
        seeds: str | Iterable[str],
        measure: str = DEFAULT_MEASURE,
        top: int = 20,
        *,
        broader: bool = False,
    ) -> pd.DataFrame:
        """The terms that imply the seed, best first: columns `term` and `score`.

        With several seeds, a term's scores add up. With `broader`, the terms that the seed implies.
        """
        rows = expand.expand(self._database, seeds, measure, top, broader)
        return rows.frame().astype({"score": float})

    def score(
        self,
        pairs: score.Pairs,
        broad: str | None = None,
        *,
        measures: str | Sequence[str] | None = None,
        encoding: str | None = None,
    ) -> pd.DataFrame:
        """How strongly each narrow term implies its broad one: a row a pair, a column a measure.

        `pairs` is a list of (narrow, broad), or a DataFrame or file with those columns; a pair
        with an unknown term scores NaN. `score("juice", "food")` scores one pair, and raises if a
        term is unknown.
        """
        names = check_measures(measures)
        if broad is None:
            rows = score.score_many(self._database, pairs, names, encoding)
        else:
            rows = score.score_one(self._database, pairs, broad, names)  # type: ignore[arg-type]
        return rows.frame().astype(dict.fromkeys(names, float))
