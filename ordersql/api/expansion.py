"""The expansion methods of a Corpus."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from ordersql.expansion import expand, explain, score
from ordersql.expansion.measures import DEFAULT_MEASURE, EVALUATED_TOP, check_measures
from ordersql.store.database import Database

if TYPE_CHECKING:
    import pandas as pd

    from ordersql.api.frames import Evaluation, Expansion
    from ordersql.read.tables import TableLike
    from ordersql.support.rows import Rows


class ExpansionMethods:
    _database: Database

    def expand(
        self,
        seeds: str | Iterable[str],
        measure: str = DEFAULT_MEASURE,
        top: int = 20,
        *,
        broader: bool = False,
    ) -> Expansion:
        """The terms that imply the seed, best first: columns `term` and `score`.

        With several seeds, a term's scores add up. With `broader`, the terms that the seed implies.
        """
        from ordersql.api.frames import Expansion

        typed = expand.seed_list(seeds)
        rows = expand.expand(self._database, typed, measure, top, broader)
        return Expansion.of(rows, self._database.origin, typed, measure.lower())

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

    def explain_score(
        self, narrow: str, broad: str, *, top: int = 10
    ) -> explain.Explanation[pd.DataFrame]:
        """A pair's `scores`, the `top` shared `features`, the pattern `matches` that quote the
        two terms, and the `signals` that make up `hybrid`.
        """
        parts = explain.explain(self._database, narrow, broad, check_measures(None), top)
        return explain.Explanation(*(rows.frame() for rows in parts))

    def evaluate_pairs(
        self,
        gold: TableLike | Sequence[TableLike],
        *,
        measures: str | Sequence[str] | None = None,
        encoding: str | None = None,
    ) -> Evaluation:
        """Average precision, Spearman's ρ, direction accuracy and coverage on labelled pairs.

        `gold` is one or more tables of `narrow`, `broad`, and `label` or a graded `score`.
        """
        from ordersql.evaluate.pairs import evaluate_pairs

        golds = list(gold) if isinstance(gold, Sequence) and not isinstance(gold, str) else [gold]
        return _frame(evaluate_pairs(self._database, golds, check_measures(measures), encoding))

    def evaluate_events(
        self,
        gold: TableLike,
        seeds: TableLike | None = None,
        *,
        measures: str | Sequence[str] | None = None,
        top: int = EVALUATED_TOP,
        min_mentions: int = 1,
        details: bool = False,
        encoding: str | None = None,
    ) -> Evaluation:
        """How well expansions find the sentences that mention an event but none of its seeds.

        `gold` has the columns `text` and `events`, and `seeds` has `event` and `seed`. Returns a
        row for each measure or, with `details`, for each event.
        """
        from ordersql.evaluate.events import evaluate_events

        names = check_measures(measures)
        return _frame(
            evaluate_events(
                self._database, gold, seeds, names, top, min_mentions, details, encoding
            )
        )

    def evaluate_categories(
        self,
        gold: TableLike,
        seeds: TableLike | None = None,
        *,
        measures: str | Sequence[str] | None = None,
        top: int = EVALUATED_TOP,
        details: bool = False,
        encoding: str | None = None,
    ) -> Evaluation:
        """How well expanded category names sort documents into their categories.

        `gold` has the columns `text` and `labels`, and `seeds` has `category` and `seed`; without
        it, the ten commonest labels are their own seeds. Returns a row for each measure or, with
        `details`, for each category.
        """
        from ordersql.evaluate.categories import evaluate_categories

        names = check_measures(measures)
        return _frame(
            evaluate_categories(self._database, gold, seeds, names, top, details, encoding)
        )


def _frame(rows: Rows) -> Evaluation:
    from ordersql.api.frames import Evaluation

    return Evaluation(rows.frame())
