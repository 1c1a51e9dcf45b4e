"""Reduces the feature vectors to a few dimensions, by a seeded randomised SVD."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

Vectors = NDArray[Any]

DIMENSIONS = 64
_SPARE_DIMENSIONS = 16


def projection(rows: sparse.csr_array) -> Vectors:
    """The matrix that takes a feature vector to DIMENSIONS numbers (Halko et al. 2011)."""
    shape = (rows.shape[0], DIMENSIONS + _SPARE_DIMENSIONS)
    basis = rows.T @ np.random.default_rng(0).standard_normal(shape, dtype=np.float32)
    basis = _orthonormal(rows.T @ (rows @ _orthonormal(basis)))
    singular_values, rotation = _principal_axes(rows @ basis)
    # The first axis says little but how common a term is, and the next few would drown the rest.
    axes = (basis @ (rotation * singular_values**-0.75).astype(np.float32))[:, 1 : DIMENSIONS + 1]
    return np.pad(axes, [(0, 0), (0, DIMENSIONS - axes.shape[1])])


def unit_rows(vectors: Vectors) -> Vectors:
    lengths = np.sqrt(np.einsum("ij,ij->i", vectors, vectors))
    scaled: Vectors = vectors / np.maximum(lengths, 1e-12)[:, None]
    return scaled


def _orthonormal(columns: Vectors) -> Vectors:
    lengths, rotation = _principal_axes(columns)
    return columns @ (rotation / lengths).astype(np.float32)


def _principal_axes(columns: Vectors) -> tuple[Vectors, Vectors]:
    """Singular values, largest first, and right singular vectors; a small corpus has only a few."""
    precise = columns.astype(np.float64)
    squares, axes = np.linalg.eigh(precise.T @ precise)
    kept = np.flatnonzero(squares > 1e-10 * squares.max(initial=0))[::-1]
    return np.sqrt(squares[kept]), axes[:, kept]
