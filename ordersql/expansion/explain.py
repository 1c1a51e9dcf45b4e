"""Shows what a pair's scores are made of."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Generic, NamedTuple, TypeVar

from ordersql.expansion.measures import REFERENCE_MEASURE
from ordersql.expansion.score import score_one
from ordersql.store.database import Database
from ordersql.support.arguments import check_top
from ordersql.support.rows import Rows

Table = TypeVar("Table")


class Explanation(NamedTuple, Generic[Table]):
    scores: Table
    features: Table  # from the macro `shared_features`
    matches: Table  # from `pattern_matches`
    signals: Table  # from `hybrid_signals`


def explain(
    database: Database, narrow: str, broad: str, measures: Sequence[str], top: int
) -> Explanation[Rows]:
    check_top(top)
    scores = score_one(database, narrow, broad, measures)
    additive = [measure for measure in measures if measure != "hybrid"] or [REFERENCE_MEASURE]
    ranked_by = REFERENCE_MEASURE if REFERENCE_MEASURE in additive else additive[0]
    features = (
        f"select feature, narrow_rank, broad_rank, {', '.join(additive)} "
        f"from shared_features(?, ?) order by {ranked_by} desc, narrow_rank limit {int(top)}"
    )
    queries = (
        features,
        f"from pattern_matches(?, ?) limit {int(top)}",
        "from hybrid_signals(?, ?)",
    )
    return Explanation(scores, *(database.rows(query, [narrow, broad]) for query in queries))
