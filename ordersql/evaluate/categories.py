"""Categorises documents from the categories' names alone: Kotlerman et al. 2009, section 4.1.1."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
from scipy import sparse

from ordersql.errors import NoEvidenceError
from ordersql.evaluate import metrics, retrieval
from ordersql.evaluate.gold import read_labelled, read_seeds
from ordersql.evaluate.metrics import Array
from ordersql.read.tables import TableLike
from ordersql.store.database import Database
from ordersql.support.arguments import check_top
from ordersql.support.progress import notify
from ordersql.support.rows import Rows
from ordersql.support.wording import listed

UNEXPANDED = "seeds only"
COLUMNS = ["measure", "categories", "map", "map_low", "map_high", "p_value"]
COLUMNS += ["documents", "accuracy", "accuracy_low", "accuracy_high"]

_N_COMMONEST = 10


def evaluate_categories(
    database: Database,
    gold: TableLike,
    seeds: TableLike | None,
    measures: Sequence[str],
    top: int,
    details: bool,
    encoding: str | None,
) -> Rows:
    check_top(top)
    texts, labels = read_labelled(gold, "labels", encoding)
    seeds_of = _own_names(labels) if seeds is None else read_seeds(seeds, "category", encoding)
    names = _in_use(list(seeds_of), labels)
    truth = np.array([[name in found for name in names] for found in labels])
    ids = retrieval.seed_ids(database, (seed for name in names for seed in seeds_of[name]))

    documents = _tf_idf(retrieval.term_counts(database, texts))
    plain = sparse.lil_array((len(names), documents.shape[1]))
    for row, name in enumerate(names):
        plain[row, [ids[seed] for seed in seeds_of[name] if seed in ids]] = 1
    queries = {UNEXPANDED: plain.tocsr()}
    for measure, found in retrieval.expansions(database, ids.values(), measures, top).items():
        # A seed's expansions together weigh as much as the seed, whatever the measure's scale.
        queries[measure] = plain + plain @ _scaled(found, found.sum(axis=1))
    cosines = {name: (documents @ _unit(query).T).toarray() for name, query in queries.items()}

    precisions = {name: _precisions(truth, table) for name, table in cosines.items()}
    if details:
        columns = [names, truth.sum(axis=0).tolist(), *(ap.tolist() for ap in precisions.values())]
        return Rows(["category", "documents", *precisions], list(zip(*columns, strict=True)))
    rows = []
    for name, values in precisions.items():
        p_value = metrics.wilcoxon(values, precisions[UNEXPANDED])
        right = _assigned_rightly(truth, cosines[name])
        ranking = (len(names), *metrics.mean_estimate(values), p_value)
        rows.append((name, *ranking, len(right), *metrics.mean_estimate(right)))
    return Rows(COLUMNS, rows)


def _own_names(labels: Sequence[set[str]]) -> dict[str, list[str]]:
    names, counts = np.unique([name for found in labels for name in found], return_counts=True)
    commonest = names[np.argsort(-counts, kind="stable")[:_N_COMMONEST]]
    return {name: [name] for name in sorted(commonest.tolist())}


def _in_use(names: Sequence[str], labels: Sequence[set[str]]) -> list[str]:
    used = set[str]().union(*labels)
    if used.isdisjoint(names):
        raise NoEvidenceError(
            "No document is labelled with a category that has seeds. "
            "Check that both files name the categories alike."
        )
    if unused := [name for name in names if name not in used]:
        notify(f"Categories with no document are left out: {listed(unused)}.")
    return [name for name in names if name in used]


def _tf_idf(counts: sparse.csr_array) -> sparse.csr_array:
    idf = np.log1p(counts.shape[0] / np.maximum(counts.sign().sum(axis=0), 1))
    return _unit(counts.log1p() @ sparse.diags_array(idf))


def _unit(rows: sparse.csr_array) -> sparse.csr_array:
    return _scaled(rows, np.sqrt((rows * rows).sum(axis=1)))


def _scaled(rows: sparse.csr_array, divisors: Array) -> sparse.csr_array:
    return sparse.diags_array(1 / np.where(divisors > 0, divisors, 1)) @ rows


def _precisions(truth: Array, cosines: Array) -> Array:
    columns = zip(truth.T, cosines.T, strict=True)
    return np.array([metrics.average_precision(*pair, retrieved_only=True) for pair in columns])


def _assigned_rightly(truth: Array, cosines: Array) -> Array:
    """For each document in some category: whether its nearest one is right. A tie is wrong."""
    nearest = (cosines == cosines.max(axis=1, keepdims=True)) & (cosines > 0)
    right: Array = (nearest.sum(axis=1) == 1) & (nearest & truth).any(axis=1)
    return right[truth.any(axis=1)]
