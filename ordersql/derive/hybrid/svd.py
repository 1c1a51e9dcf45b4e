"""Reduces the feature vectors to a few dimensions."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from scipy.linalg import eigh
from threadpoolctl import threadpool_limits

Vectors = NDArray[Any]

DIMENSIONS = 64
# The first axis is dropped, as it says little but how common a term is.
_N_AXES = DIMENSIONS + 1
# An even sample of this many terms gives the pair figures of ten times as many.
_MOST_ROWS = 1500
# Each axis is divided by its singular value to this power, or the first few would drown the rest.
_FLATTENING = 0.75
# Beside the largest, a squared singular value this small is rounding error.
_NEGLIGIBLE = 1e-5


def projection(rows: sparse.csr_array) -> Vectors:
    """The matrix that takes a feature vector to DIMENSIONS numbers.

    LAPACK decomposes the terms' inner products. SciPy's sparse `svds` fails, or varies from run to
    run, where singular values repeat, as they do in small or templated text.
    """
    sample = rows[:: 1 + (rows.shape[0] - 1) // _MOST_ROWS]
    n_rows = sample.shape[0]
    largest = max(0, n_rows - _N_AXES), n_rows - 1
    with threadpool_limits(1, "blas"):  # threads would vary the order of the sums
        squares, left = eigh((sample @ sample.T).toarray(), subset_by_index=largest)
    kept = np.flatnonzero(squares > _NEGLIGIBLE * squares.max(initial=0))[::-1][1:]
    values = np.sqrt(squares[kept])
    axes = sample.T @ (left[:, kept] / values)
    return np.pad(axes / values**_FLATTENING, [(0, 0), (0, DIMENSIONS - len(kept))])
