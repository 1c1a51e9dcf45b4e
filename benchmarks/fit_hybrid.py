"""Fits the weights in sql/similarity/hybrid_weights.sql, and prints them as its rows.

    python -m benchmarks.fit_hybrid wiki50.duckdb ../shared/data

The route "kind" starts as a logistic regression on labelled pairs. A seeded evolution strategy
then sets the route "likeness", and the balance of the two, for pairs and events together. Only
half of the narrow terms and half of the events are used; the other half is reported beside it.
"""

from __future__ import annotations

import argparse
import zlib
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy import sparse
from scipy.special import expit

from ordersql.evaluate import metrics, retrieval
from ordersql.evaluate.events import Event, read_events
from ordersql.evaluate.metrics import Array
from ordersql.expansion.lookup import find_terms
from ordersql.expansion.measures import EVALUATED_TOP
from ordersql.store.database import Database

SETS = {"bless": 1.2, "wbless": 0.5, "evalution": 1, "kotlerman2010": 1, "hyperlex": 1.5}
SHUFFLED_WEIGHT = 1.2
EVENT_WEIGHT = 0.8

REGRESSED = [
    "smoothed pattern share",
    "u like v's hyponyms",
    "u's hypernyms like v's hyponyms",
    "u like v's hypernyms",
    "u as a hyponym",
    "v as a hyponym",
    "v as a hypernym",
    "apinc",
    "cosine",
    "u like v, squared",
]
# The route, the signal, where the search starts, and its step.
SEARCHED = [
    ("kind", "constant", -6.5, 0.5),
    ("kind", "pattern matches", 0.7, 0.2),
    ("kind", "v is a noun", 1, 0.5),
    ("kind", "v is a verb", -1.5, 0.5),
    ("likeness", "constant", -4.5, 0.5),
    ("likeness", "apinc", 1, 0.1),
    ("likeness", "cosine", 1.3, 0.15),
    ("likeness", "u like v", 2, 0.3),
    ("likeness", "same word family", 5, 0.6),
    ("likeness", "count of v", -0.3, 0.1),
    ("likeness", "v as a hyponym", -0.5, 0.12),
    ("likeness", "v is a verb", 3.5, 0.5),
    ("likeness", "u is a verb", 0, 0.4),
]


class Pairs(NamedTuple):
    signals: Array
    gold: Array  # from 0 to 1
    tuning: Array
    weight: float


class Seeds(NamedTuple):
    """Each seed's candidates, padded to one length."""

    signals: Array
    term_ids: Array  # -1 for padding
    events: list[tuple[Event, list[int]]]  # with the rows of its seeds
    holds: sparse.csc_array


def is_tuning(name: str) -> bool:
    return zlib.crc32(name.encode()) % 2 == 0


def labelled_pairs(database: Database, folder: Path) -> dict[str, Pairs]:
    tables = {
        name: pd.read_csv(folder / f"{name}.tsv", sep="\t", keep_default_na=False) for name in SETS
    }
    tables["hyperlex"]["label"] = tables["hyperlex"].score / tables["hyperlex"].score.max()
    tables["verbs"] = tables["hyperlex"].query("pos == 'V'")
    tables["shuffled"] = _shuffled(pd.concat([tables["bless"], tables["hyperlex"]]))
    weights = SETS | {"shuffled": SHUFFLED_WEIGHT, "verbs": 0.7}
    return {name: _with_signals(database, tables[name], weights[name]) for name in weights}


def _shuffled(pairs: pd.DataFrame) -> pd.DataFrame:
    """True pairs, and false ones made of the same words, so that no word alone gives a label."""
    true = pairs.loc[pairs.label > 0.7, ["narrow", "broad"]].assign(label=1)
    random = np.random.default_rng(0)
    false = [true.assign(broad=random.permutation(true.broad), label=0) for _ in range(3)]
    return pd.concat([true, *false]).drop_duplicates(["narrow", "broad"])


def _with_signals(database: Database, pairs: pd.DataFrame, weight: float) -> Pairs:
    terms = find_terms(database, list({*pairs.narrow, *pairs.broad}))
    ids = {text: term.term_id for text, term in terms.items()}
    pairs = pairs.assign(narrow_id=pairs.narrow.map(ids), broad_id=pairs.broad.map(ids))
    pairs = pairs.dropna(subset=["narrow_id", "broad_id"]).astype(
        {"narrow_id": int, "broad_id": int}
    )
    with database.lending(
        wanted=pairs[["narrow_id", "broad_id"]].drop_duplicates().astype("int32")
    ):
        found = _signals(database, "from _osql.pair_measures('wanted')")
    pairs = pairs.merge(found)
    tuning = np.array([is_tuning(term) for term in pairs.narrow])
    return Pairs(np.stack(pairs.signals), pairs.label.to_numpy(float), tuning, weight)


def signal_names(database: Database) -> list[str]:
    """A new signal needs a row in hybrid_weights.sql, with weights of 0, to be fitted."""
    return [name for name, *_ in database.rows("from _osql.hybrid_weights()").values]


def _signals(database: Database, measured: str) -> pd.DataFrame:
    """Each pair's values, in the order of `signal_names`."""
    return database.arrow(
        f"with measured as ({measured}) select narrow_id, broad_id, "
        "[by_name[name] for name in ?] as signals "
        "from (select *, map_from_entries(signals) as by_name from _osql.signals('measured')) "
        "where by_name is not null order by broad_id, narrow_id",
        [signal_names(database)],
    ).to_pandas()


def event_seeds(database: Database, gold: Path) -> Seeds:
    events, holds = read_events(database, gold, None, 10, None)
    ids = sorted({seed for event in events for seed in event.seed_ids})
    batches = retrieval.staged_candidates(database, ids, ["hybrid"])
    found = pd.concat(
        [_signals(database, "from rescored where narrow_id <> broad_id") for _ in batches]
    )
    at = (np.searchsorted(ids, found.broad_id), found.groupby("broad_id").cumcount().to_numpy())
    term_ids = np.full((len(ids), at[1].max() + 1), -1)
    signals = np.zeros((*term_ids.shape, len(found.signals.iloc[0])), np.float32)
    term_ids[at], signals[at] = found.narrow_id, np.stack(found.signals)
    rows = [(event, [ids.index(seed) for seed in event.seed_ids]) for event in events]
    return Seeds(signals, term_ids, rows, holds.tocsc())


def hybrid(signals: Array, weights: Array) -> Array:
    odds = np.exp(signals @ weights.T.astype(signals.dtype)).sum(axis=-1)
    return odds / (1 + odds)


def pair_quality(pairs: Pairs, weights: Array, rows: Array) -> float:
    gold, scores = pairs.gold[rows], hybrid(pairs.signals[rows], weights)
    is_graded = ((gold > 0) & (gold < 1)).any()
    return metrics.spearman(gold, scores) if is_graded else metrics.average_precision(gold, scores)


def event_quality(seeds: Seeds, weights: Array, *, tuning: bool = True) -> float:
    scores = hybrid(seeds.signals, weights) * (seeds.term_ids >= 0)
    best = np.argpartition(-scores, EVALUATED_TOP, axis=1)[:, :EVALUATED_TOP]
    terms, scores = (np.take_along_axis(table, best, 1) for table in (seeds.term_ids, scores))
    precisions = []
    for event, rows in seeds.events:
        if is_tuning(event.name) != tuning:
            continue
        sentences = (seeds.holds[:, terms[rows].ravel()] @ scores[rows].ravel())[event.seedless]
        precisions.append(
            metrics.average_precision(event.mentioned, sentences, retrieved_only=True)
        )
    return float(np.mean(precisions))


def regression(sets: list[Pairs], columns: list[int]) -> Array:
    """Newton's method, with an intercept for each set and a little ridge."""
    signals = np.concatenate([pairs.signals[pairs.tuning][:, columns] for pairs in sets])
    gold = np.concatenate([pairs.gold[pairs.tuning] for pairs in sets])
    sizes = [pairs.tuning.sum() for pairs in sets]
    weight = np.repeat([pairs.weight for pairs in sets], sizes) / np.repeat(sizes, sizes)
    design = np.c_[signals - signals.mean(axis=0), np.repeat(np.eye(len(sets)), sizes, axis=0)]
    ridge = 0.002 * np.eye(design.shape[1])
    fitted = np.zeros(design.shape[1])
    for _ in range(10):
        chance = expit(design @ fitted)
        curvature = (design.T * weight * chance * (1 - chance)) @ design + ridge
        fitted -= np.linalg.solve(curvature, design.T @ (weight * (chance - gold)) + ridge @ fitted)
    return fitted[: len(columns)]


def fit(names: list[str], sets: dict[str, Pairs], seeds: Seeds) -> Array:
    """A row of weights for each route."""
    regressed = np.zeros((2, len(names)))
    columns = [names.index(name) for name in REGRESSED]
    regressed[0, columns] = regression([sets[name] for name in (*SETS, "shuffled")], columns)
    routes, signals, start, steps = zip(*SEARCHED, strict=True)
    cells = ([int(route == "likeness") for route in routes], [names.index(s) for s in signals])
    # Steps are taken about a typical good candidate, so that they leave the balance alone.
    candidates = seeds.signals[seeds.term_ids >= 0]
    inclusion = candidates[:, names.index("apinc")] + candidates[:, names.index("cosine")]
    typical = candidates[inclusion > np.quantile(inclusion, 0.97)].mean(axis=0)
    constant = names.index("constant")
    typical[constant] = 0

    def weights_of(point: Array) -> Array:
        weights = regressed * point[-1]
        weights[cells] = point[:-1]
        weights[:, constant] -= weights @ typical
        return weights

    def quality(point: Array) -> float:
        weights = weights_of(point)
        of_pairs = [pair_quality(pairs, weights, pairs.tuning) for pairs in sets.values()]
        mean = np.average(of_pairs, weights=[pairs.weight for pairs in sets.values()])
        return float(mean) + EVENT_WEIGHT * event_quality(seeds, weights)

    point, random = np.array([*start, 1.3]), np.random.default_rng(0)
    for shrink in np.linspace(1, 0.3, 70):
        moves = random.standard_normal((12, len(point))) * [*steps, 0.15] * shrink
        tried = sorted([*(point + moves), *(point - moves)], key=quality)
        point = np.mean(tried[-7:], axis=0)
    return weights_of(point).round(2)


def report(names: list[str], sets: dict[str, Pairs], seeds: Seeds, weights: Array) -> None:
    for name, (kind, likeness) in zip(names, weights.T, strict=True):
        quoted = name.replace("'", "''")
        print(f"        ('{quoted}', {kind + 0:g}, {likeness + 0:g}),")
    halves = {
        name: [pair_quality(pairs, weights, rows) for rows in (pairs.tuning, ~pairs.tuning)]
        for name, pairs in sets.items()
    }
    halves["framenet"] = [event_quality(seeds, weights, tuning=half) for half in (True, False)]
    for name, (tuned, other) in halves.items():
        print(f"{name:14} tuning half {tuned:.3f}  other half {other:.3f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("db", type=Path)
    parser.add_argument("data", type=Path, help="the folder that holds entailment/ and events/")
    arguments = parser.parse_args()
    with Database(arguments.db) as database:
        names = signal_names(database)
        sets = labelled_pairs(database, arguments.data / "entailment")
        seeds = event_seeds(database, arguments.data / "events" / "framenet.jsonl")
    report(names, sets, seeds, fit(names, sets, seeds))


if __name__ == "__main__":
    main()
