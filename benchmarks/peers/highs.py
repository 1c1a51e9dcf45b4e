"""The linear ordering problem as HiGHS solves it on the plain triangle model."""

from itertools import combinations

import numpy as np
from scipy import optimize, sparse


def best_score(matrix: np.ndarray) -> int:
    n = len(matrix)
    upper = np.triu_indices(n, 1)
    column = np.zeros((n, n), int)
    column[upper] = np.arange(len(upper[0]))
    i, j, k = np.array(list(combinations(range(n), 3))).T
    columns = np.column_stack([column[i, j], column[j, k], column[i, k]]).ravel()
    triangles = sparse.csr_array(
        (np.tile([1, 1, -1], len(i)), columns, np.arange(0, len(columns) + 1, 3))
    )
    result = optimize.milp(
        (matrix.T - matrix)[upper],
        constraints=optimize.LinearConstraint(triangles, 0, 1),
        integrality=1,
        bounds=optimize.Bounds(0, 1),
        options={"mip_rel_gap": 0},
    )
    return round(matrix.T[upper].sum() - result.fun)
