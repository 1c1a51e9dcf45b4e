"""Scores order methods on gold sequences, as Table 2 of Rubens et al. does."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
import pandas as pd

from ordersql.errors import InputError, NoEvidenceError
from ordersql.evaluate.order_scores import REFUSED, Gold, Scores, compare
from ordersql.order.result import SURE, OrderResult
from ordersql.store.database import Database
from ordersql.support.progress import stage

ENOUGH_DOCUMENTS = 50
_RANDOM_ORDERS = 200
_RESAMPLES = 2000

Orderer = Callable[[list[str], str], OrderResult]


def sequence_rows(
    database: Database, sequences: list[Gold], methods: Sequence[str], order: Orderer, seed: int
) -> pd.DataFrame:
    """A row for each sequence and method. The method `random` is the mean of many shuffles."""
    random = np.random.default_rng(checked_seed(seed))
    rows = []
    with stage("Ordering", total=len(sequences)) as advance:
        for gold in sequences:
            n = len(gold.terms)
            about = {"sequence_id": gold.id, "terms": n, "pairs": gold.pairs}
            about["documents"] = _documents_with_all(database, gold.terms)
            shuffled = [gold.terms[term] for term in random.permutation(n)]
            for method in methods:
                rows.append({"method": method, **about, **_outcome(gold, shuffled, method, order)})
            guesses = [compare(gold, random.random(n)) for _ in range(_RANDOM_ORDERS)]
            rows.append(
                {"method": "random", **about, **Scores(*np.mean(guesses, axis=0))._asdict()}
            )
            advance(1)
    columns = ["method", *about, *Scores._fields, "confidence", "order", "refusal"]
    return pd.DataFrame(rows, columns=columns)


def checked_seed(seed: int) -> int:
    if not isinstance(seed, int) or seed < 0:
        raise InputError(f"The seed must be a whole number, 0 or more, not {seed!r}.")
    return seed


def _documents_with_all(database: Database, terms: list[str]) -> int:
    try:
        return int(
            database.value("select count(distinct _doc) from _osql.complete_spans($1)", [terms])
        )
    except InputError:  # a term with no tokens, which every method will refuse
        return 0


def _outcome(gold: Gold, terms: list[str], method: str, order: Orderer) -> dict[str, Any]:
    try:
        result = order(terms, method)
    except (InputError, NoEvidenceError) as error:
        return {**REFUSED._asdict(), "refusal": str(error)}
    if result.non_answers:
        return {**REFUSED._asdict(), "refusal": f"Taken for a non-answer: {result.non_answers[0]}"}
    ranks = {term: rank for rank, term, *_ in result.rows().values}
    scores = compare(
        gold,
        np.array([ranks[term] for term in gold.terms], float),
        directed=not np.isclose(result.direction_confidence, 0.5, rtol=0, atol=1e-9),
    )
    return {**scores._asdict(), "confidence": result.confidence, "order": result.chain()}


def summary(rows: pd.DataFrame, seed: int) -> pd.DataFrame:
    """A row a method. `_low` and `_high` bound a 95% bootstrap interval over sequences."""
    return pd.DataFrame(
        {"method": method, **_figures(own, seed)}
        for method, own in rows.groupby("method", sort=False)
    )


def _figures(rows: pd.DataFrame, seed: int) -> dict[str, float]:
    figures: dict[str, float] = {"sequences": len(rows), "refused": rows["refusal"].count()}
    samples = np.random.default_rng(seed).integers(len(rows), size=(_RESAMPLES, len(rows)))
    for name in Scores._fields:
        # Pairwise accuracy pools the pairs of all sequences; the rest count each sequence once.
        weights = rows["pairs"].to_numpy() if name == "pairwise" else np.ones(len(rows))
        values = rows[name].to_numpy()
        means = np.average(values[samples], weights=weights[samples], axis=1)
        figures[name] = np.average(values, weights=weights)
        figures[f"{name}_low"], figures[f"{name}_high"] = np.quantile(means, [0.025, 0.975])
    frequent = rows[rows["documents"] > ENOUGH_DOCUMENTS]
    sure = rows[rows["confidence"] >= SURE]
    correct = rows["exact"].sum()
    return figures | {
        "sequences_df50": len(frequent),
        "kt_prime_df50": frequent["kt_prime"].mean(),
        "correct_length": rows["terms"] @ rows["exact"] / correct if correct else np.nan,
        "sure": len(sure) / len(rows),
        "sure_exact": sure["exact"].mean(),
    }
