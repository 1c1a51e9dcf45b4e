"""Spreads the pattern evidence to the pairs that no pattern matched."""

from __future__ import annotations

import numpy as np
import pyarrow as pa
from scipy import sparse

from ordersql.derive.hybrid.svd import DIMENSIONS, Vectors, projection
from ordersql.store.engine import Engine, Parameters
from ordersql.support.resources import sql_text

# Bounds the memory. Any rarer terms are scored by feature inclusion alone.
_MOST_TERMS = 250_000
# The first block holds the commonest terms, from which the SVD takes its axes.
_BLOCK = 15_000
# Keeps the products sparse. It is the floor under the share in sql/similarity/signals.sql.
_SMALLEST_SHARE = 0.003
# Added to the weight of a term's siblings, so that one or two of them do not speak for it.
_SIBLING_PRIOR = 2
# A term with no broader terms is given its own direction; any real ones outweigh that.
_OWN_SHARE_ABOVE = 0.05
_STORED_LENGTH = 127  # the greatest tinyint


def smooth(engine: Engine) -> None:
    """Fills `_osql.shares` and `_osql.profiles`. Rows and columns are places in `profiled`."""
    engine.run(sql_text("derive/patterns/thresholds"))
    engine.run(sql_text("derive/patterns/terms"), {"most": _MOST_TERMS})
    for step in ("families", "links", "contexts"):
        engine.run(sql_text(f"derive/patterns/{step}"))
    n_terms = engine.value("select count(*) from profiled")
    parents, children, siblings = (
        _matrix(engine, name, (n_terms, n_terms)) for name in ("parents", "children", "siblings")
    )
    reduced = _reduced_vectors(engine, n_terms)
    # Lists also join what merely goes together, such as chicken and rice.
    siblings.data *= np.maximum(_cosines(siblings, reduced), 0) ** 2
    siblings = _divided(siblings, siblings.sum(axis=1) + _SIBLING_PRIOR)
    own = _unit_rows(reduced + siblings @ reduced)

    above = np.empty_like(own)
    shares = []
    for first in range(0, n_terms, _BLOCK):
        block = slice(first, first + _BLOCK)
        # A term's broader terms are also those of its siblings, and theirs in turn.
        near = _without_small(parents[block] + siblings[block] @ parents)
        above[block] = _unit_rows(near @ own + _OWN_SHARE_ABOVE * own[block])
        far = _without_small(near + near @ parents).tocoo()
        shares.append(pa.table({"narrow": far.row + first, "broad": far.col, "share": far.data}))
    with engine.lending(found_shares=pa.concat_tables(shares)):
        engine.run(sql_text("derive/patterns/store_shares"))

    vectors = {
        "place": np.arange(n_terms),
        "own": _as_bytes(own),
        "above": _as_bytes(above),
        "below": _as_bytes(_unit_rows(children @ own + own)),
    }
    with engine.lending(found_vectors=pa.table(vectors)):
        engine.run(sql_text("derive/patterns/store_profiles"))


def _reduced_vectors(engine: Engine, n_terms: int) -> Vectors:
    n_columns = engine.value("select count(*) from context_columns")
    reduced = np.empty((n_terms, DIMENSIONS), np.float32)
    for first in range(0, n_terms, _BLOCK):
        stop = min(first + _BLOCK, n_terms)
        bounds = {"first": first, "stop": stop}
        rows = _matrix(engine, "context_rows", (stop - first, n_columns), bounds)
        if first == 0:
            axes = projection(_divided(rows, np.sqrt(rows.power(2).sum(axis=1))))
        reduced[first:stop] = _unit_rows(rows @ axes)
    return reduced


def _matrix(
    engine: Engine, query: str, shape: tuple[int, int], parameters: Parameters = ()
) -> sparse.csr_array:
    """SciPy sorts the cells, so later sums do not depend on the order in which they arrived."""
    cells = engine.arrays(sql_text(f"derive/patterns/{query}"), parameters)
    weights = cells["weight"].astype(np.float32)
    return sparse.csr_array((weights, (cells["source"], cells["target"])), shape=shape)


def _cosines(cells: sparse.csr_array, vectors: Vectors) -> Vectors:
    """Of the row's vector and the column's, for each cell."""
    rows, columns = cells.tocoo().coords
    cosines = np.empty(cells.nnz, np.float32)
    for first in range(0, cells.nnz, _BLOCK):
        block = slice(first, first + _BLOCK)
        cosines[block] = np.einsum("ij,ij->i", vectors[rows[block]], vectors[columns[block]])
    return cosines


def _unit_rows(vectors: Vectors) -> Vectors:
    lengths = np.sqrt(np.einsum("ij,ij->i", vectors, vectors))
    scaled: Vectors = vectors / np.where(lengths > 0, lengths, 1)[:, None]
    return scaled


def _divided(rows: sparse.csr_array, divisors: Vectors) -> sparse.csr_array:
    weights = rows.data / np.repeat(divisors, np.diff(rows.indptr))
    return sparse.csr_array((weights, rows.indices, rows.indptr), shape=rows.shape)


def _without_small(shares: sparse.csr_array) -> sparse.csr_array:
    shares.data[shares.data < _SMALLEST_SHARE] = 0
    shares.eliminate_zeros()
    return shares


def _as_bytes(vectors: Vectors) -> pa.Array:
    return pa.FixedSizeListArray.from_arrays(
        np.rint(_STORED_LENGTH * vectors).astype(np.int8).ravel(), DIMENSIONS
    )
