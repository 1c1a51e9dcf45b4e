"""How far to trust the methods that count documents: logistic models with one input each.

Their weights are in sql/order/order_weights.sql. The formulas are here, since a query for them
would add a fifth to the time of `partial` and `kemeny`.
"""

from __future__ import annotations

import math
from collections.abc import Mapping
from functools import lru_cache

import numpy as np

from ordersql.order.search import Floats
from ordersql.store.engine import Engine

_SUREST = 0.999


def chance(engine: Engine, model: str, inputs: Mapping[str, float]) -> float:
    weights = _weights(engine)
    log_odds = sum(weights.get((model, name), 0) * value for name, value in inputs.items())
    return (1 + math.tanh(log_odds / 2)) / 2


@lru_cache(maxsize=1)
def _weights(engine: Engine) -> dict[tuple[str, str], float]:
    rows = engine.rows("from _osql.order_weights()").values
    return {(model, signal): weight for model, signal, weight in rows}


def _log_odds(probability: float) -> float:
    probability = min(max(probability, 1 - _SUREST), _SUREST)
    return math.log(probability / (1 - probability))


def shares(counts: Floats, order: list[int]) -> Floats:
    """For each pair of places: the smoothed share of documents that have its terms this way."""
    ranked = counts[np.ix_(order, order)] + 1
    return np.asarray(ranked / (ranked + ranked.T))


def count_inputs(counts: Floats, order: list[int]) -> dict[str, float]:
    links = np.diag(shares(counts, order), 1)
    return {"base": 1, "all links": _log_odds(max(links.prod(), (1 - links).prod()))}


def count_direction_inputs(counts: Floats, order: list[int]) -> dict[str, float]:
    return {"all pairs": _log_odds(shares(counts, order)[np.triu_indices(len(order), 1)].mean())}
