"""How far to trust an order: small logistic models, fitted by benchmarks/fit_order.py."""

from __future__ import annotations

import json
import math
from collections.abc import Mapping
from functools import cache
from pathlib import Path

import numpy as np

from ordersql.order.search import Floats

FITTED_PATH = Path(__file__).with_name("fitted.json")

Weights = Mapping[str, float]


@cache
def fitted() -> dict[str, dict[str, float]]:
    """Every fitted number: for each model, the weight of each of its inputs."""
    return dict(json.loads(FITTED_PATH.read_text(encoding="utf-8")))


def chance(weights: Weights, inputs: Mapping[str, float]) -> float:
    log_odds = sum(weight * inputs[name] for name, weight in weights.items())
    return (1 + math.tanh(log_odds / 2)) / 2


def logit(probability: float) -> float:
    """Log odds, kept within ±7: the models are not that sure of anything."""
    probability = min(max(probability, 0.001), 0.999)
    return math.log(probability / (1 - probability))


def shares(counts: Floats, order: list[int]) -> Floats:
    """For each pair of places: the smoothed share of documents that have its terms this way."""
    ranked = counts[np.ix_(order, order)] + 1
    return np.asarray(ranked / (ranked + ranked.T))


def count_inputs(counts: Floats, order: list[int]) -> dict[str, float]:
    """What the confidence of the methods that count documents rests on."""
    links = np.diag(shares(counts, order), 1)
    return {"base": 1, "all links": logit(max(links.prod(), (1 - links).prod()))}


def count_direction_inputs(counts: Floats, order: list[int]) -> dict[str, float]:
    return {"all pairs": logit(shares(counts, order)[np.triu_indices(len(order), 1)].mean())}
