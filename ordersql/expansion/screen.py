"""Narrows each seed's candidates to a shortlist, for the SQL macros to score.

SQL would compare a seed with every term, then rank the features of a thousand of them. Here the
shared features are found in sparse matrices, and SQL's own formulas are run on them in single
precision. Every term is kept that could be in the top N given the rounding. No estimate is ever
reported.
"""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from ordersql.expansion.formulas import compute
from ordersql.store.database import Database

Array = NDArray[Any]

MEASURES = ("lin", "balapinc")
BYTES_PER_WEIGHT = 32

_ROUNDING = 5e-5  # the greatest relative error of an estimate
# The commonest features make most of the products, and a dense product is far quicker.
_DENSE_FEATURES = 48
_SEEDS_PER_PRODUCT = 64
_WEIGHTS_IN_CACHE = 300_000
_WEIGHTS_PER_READ = 2_000_000


def save_matrix(database: Database, folder: Path) -> None:
    """Writes the vectors as arrays that the workers map, and so share."""
    terms = database.arrays("select term_id, n_features, weight_sum from _osql.terms order by 1")
    ends = np.cumsum(terms["n_features"], dtype=np.int64)
    starts = ends - terms["n_features"]
    features, weights = np.empty(ends[-1], np.int32), np.empty(ends[-1], np.float32)
    for some in np.array_split(terms["term_id"], min(len(ends), 1 + ends[-1] // _WEIGHTS_PER_READ)):
        found = database.arrays(
            "select term_id, rank, feature_id, weight::float as weight from _osql.vectors "
            "where term_id between ? and ?",
            [int(some[0]), int(some[-1])],
        )
        places = starts[np.searchsorted(terms["term_id"], found["term_id"])] + found["rank"] - 1
        features[places], weights[places] = found["feature_id"], found["weight"]

    by_term = sparse.csr_array((weights, features, np.append(0, ends).astype(np.int32)))
    by_feature = by_term.T.tocsr()
    common = np.argsort(-np.diff(by_feature.indptr))[:_DENSE_FEATURES]
    dense = by_feature[common].toarray()
    arrays = {
        "term_ids": terms["term_id"],
        "sums": np.maximum(terms["weight_sum"], 1e-20).astype(np.float32),
        "common": common,
        "dense": np.vstack([_lin_addends(dense, 0), dense > 0]),
        "n_nearest": database.value("select _osql.n_nearest()"),
    }
    for name, matrix in (("term", by_term), ("feature", by_feature)):
        arrays |= {
            f"{name}_{part}": getattr(matrix, part) for part in ("data", "indices", "indptr")
        }
    for name, array in arrays.items():
        np.save(folder / f"{name}.npy", array)


class Screen:
    def __init__(self, folder: Path) -> None:
        saved = {path.stem: np.asarray(np.load(path, "r")) for path in folder.glob("*.npy")}
        self._term_ids, self._sums, self._dense = saved["term_ids"], saved["sums"], saved["dense"]
        self._common, self._n_nearest = saved["common"], int(saved["n_nearest"])
        shape = len(self._term_ids), len(saved["feature_indptr"]) - 1
        self._by_term, self._by_feature = (
            sparse.csr_array(
                (saved[f"{name}_data"], saved[f"{name}_indices"], saved[f"{name}_indptr"]), size
            )
            for name, size in (("term", shape), ("feature", shape[::-1]))
        )
        self._is_rare = np.ones(shape[1], bool)
        self._is_rare[self._common] = False
        self._relevance = np.zeros(shape[1], np.float32)

    def shortlists(self, seed_ids: Array, measure: str, top: int) -> Iterator[Array | None]:
        """Term ids for each seed; None where rounding leaves the LIN cut in doubt."""
        rows = np.searchsorted(self._term_ids, seed_ids)
        for first in range(0, len(rows), _SEEDS_PER_PRODUCT):
            seeds = rows[first : first + _SEEDS_PER_PRODUCT]
            for seed, lin in zip(seeds, self.lin(seeds), strict=True):
                chosen = self._shortlist(seed, lin, measure, top)
                yield None if chosen is None else self._term_ids[chosen]

    def lin(self, seeds: Array) -> Iterator[Array]:
        """Of each seed's row with every other row."""
        own = self._by_term[seeds][:, self._common].toarray()
        # A matrix product will do, because LIN's addend is a part from each term, added up.
        over_common = np.hstack([own > 0, _lin_addends(0, own)]) @ self._dense
        for seed, shared in zip(seeds, over_common, strict=True):
            features, weights = self._vector(seed)
            rare = self._is_rare[features]
            others = self._by_feature[features[rare]]
            others.data = _lin_addends(others.data, weights[rare].repeat(np.diff(others.indptr)))
            shared += np.ones(others.shape[0], np.float32) @ others
            shared[seed] = 0
            yield compute(
                "lin",
                _sum={"both_weights": shared},
                _narrow={"weight_sum": self._sums},
                _broad={"weight_sum": self._sums[seed]},
            )

    def balapinc(self, candidates: Array, seed: int, lin: Array) -> Array:
        """Of each candidate's row → the seed's, given their `lin`."""
        features, _ = self._vector(seed)
        self._relevance[features] = compute(
            "_relevance", broad_rank=np.arange(len(features)) + 1, broad_size=len(features)
        )
        sizes = self._by_term.indptr[candidates + 1] - self._by_term.indptr[candidates]
        parts = np.array_split(candidates, 1 + sizes.sum() // _WEIGHTS_IN_CACHE)
        sums = [self._relevant_precision(part) for part in parts if len(part)]
        self._relevance[features] = 0
        balapinc: Array = compute(
            "balapinc",
            lin=lin,
            _sum={"relevant_precision": np.concatenate([np.empty(0), *sums])},
            _narrow={"n_features": sizes},
        )
        return balapinc

    def _shortlist(self, seed: int, lin: Array, measure: str, top: int) -> Array | None:
        if measure == "lin":
            return _could_be_top(lin, top)
        nearest = _could_be_top(lin, self._n_nearest)
        chosen = nearest[_could_be_top(self.balapinc(nearest, seed, lin[nearest]), top)]
        if len(nearest) <= self._n_nearest:
            return chosen
        # The last term may lie one rounding below the cut, and each of the two be off by another.
        is_near_cut = lin[chosen].min() < lin[nearest].min() * (1 + 3 * _ROUNDING)
        return None if is_near_cut else chosen

    def _vector(self, row: int) -> tuple[Array, Array]:
        span = slice(*self._by_term.indptr[row : row + 2])
        return self._by_term.indices[span], self._by_term.data[span]

    def _relevant_precision(self, candidates: Array) -> Array:
        """Summed over the features that each candidate shares with the seed in `_relevance`."""
        tested = self._by_term[candidates]
        relevance = self._relevance.take(tested.indices, mode="clip")
        included = np.flatnonzero(relevance > 0)
        bounds = np.searchsorted(included, tested.indptr)
        counts = np.diff(bounds)
        addends = compute(
            "relevant_precision",
            _n_included=np.arange(1, len(included) + 1) - np.repeat(bounds[:-1], counts),
            narrow_rank=included - np.repeat(tested.indptr[:-1] - 1, counts),
            _relevance=relevance[included],
        )
        return np.add.reduceat(addends, bounds[:-1])


def _lin_addends(narrow_weight: Array | int, broad_weight: Array | int) -> Any:
    return compute("both_weights", narrow_weight=narrow_weight, broad_weight=broad_weight)


def _could_be_top(scores: Array, top: int) -> Array:
    cut = np.partition(scores, -top)[-top] if top < len(scores) else 0
    return np.flatnonzero(scores > cut * (1 - _ROUNDING))
