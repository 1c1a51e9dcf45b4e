import numpy as np
import pytest
from scipy import sparse

from ordersql.derive.hybrid.svd import DIMENSIONS, projection

RANDOM = np.random.default_rng(0)
BLOCK = [[(column - row) % 12 < 6 for column in range(12)] for row in range(12)]
MATRICES = {
    "ordinary": sparse.random_array((300, 500), density=0.05, random_state=0).toarray(),
    "repeated singular values": np.kron(np.eye(80), BLOCK),
    "low rank": np.repeat(RANDOM.random((3, 400)), 100, axis=0),
    "few terms": RANDOM.random((5, 90)),
    "few features": RANDOM.random((90, 5)),
    "one term": np.ones((1, 1)),
    "no features": np.zeros((5, 0)),
}


@pytest.mark.parametrize("name", MATRICES)
def test_the_axes_are_those_of_an_exact_svd_and_never_vary(name):
    rows = sparse.csr_array(MATRICES[name], dtype=np.float32)
    values = np.linalg.svd(MATRICES[name], compute_uv=False)[1 : DIMENSIONS + 1]
    values = np.pad(np.where(values > 1e-9, values, 0), (0, DIMENSIONS - len(values)))

    axes = projection(rows)

    # The terms' coordinates are at right angles, and as long as the singular value's fourth root.
    coordinates = rows @ axes
    assert coordinates.T @ coordinates == pytest.approx(np.diag(values**0.5), abs=1e-3)
    assert np.array_equal(projection(rows), axes)
