"""The one truncated SVD."""

from math import ceil

import numpy as np
from scipy import linalg, sparse
from scipy.sparse.linalg import LinearOperator, aslinearoperator, eigsh

DIRECT_SIDE = 400  # up to this many rows or columns, a direct solver is faster
NEGLIGIBLE = 1e-6  # a singular value this small beside the whole table is rounding, not an axis
BLOCK_COLUMNS = 100  # the Gram matrix is built a block at a time, so nothing dense grows as offers x terms


def truncated_svd(
    matrix: sparse.csr_array, axes: int, minus: tuple[np.ndarray, np.ndarray] | None = None
) -> tuple[np.ndarray, np.ndarray]:
    """Singular values (axes,) and right vectors (columns, axes) of `matrix`, less the outer product of `minus`.

    Axes past the rank are left out; a matrix of rank 0 gives one null axis, so that coordinates always exist.
    """
    matrix = matrix.astype(np.float64)
    table = aslinearoperator(matrix)
    if minus is not None:
        table = table - aslinearoperator(minus[0][:, None]) @ aslinearoperator(minus[1][None, :])
    wide = matrix.shape[0] < matrix.shape[1]
    squares, vectors = _top_eigenvectors(table @ table.T if wide else table.T @ table, axes)
    real = squares > NEGLIGIBLE**2 * max(np.sum(matrix.data**2), 1)
    if not real.any():
        return np.zeros(1), np.zeros((matrix.shape[1], 1))
    values, vectors = np.sqrt(squares[real]), vectors[:, real]
    return values, oriented(table.T @ vectors / values if wide else vectors)


def oriented(vectors: np.ndarray) -> np.ndarray:
    """Each column with the sign that makes its largest entry positive."""
    largest = np.abs(vectors).round(6).argmax(axis=0)
    return vectors * np.where(vectors[largest, np.arange(vectors.shape[1])] < 0, -1, 1).astype(vectors.dtype)


def _top_eigenvectors(gram: LinearOperator, axes: int) -> tuple[np.ndarray, np.ndarray]:
    side = gram.shape[0]
    if side <= max(DIRECT_SIDE, 2 * axes + 1):
        columns = np.array_split(np.eye(side), ceil(side / BLOCK_COLUMNS), axis=1)
        squares, vectors = linalg.eigh(np.hstack([gram @ block for block in columns]))
    else:
        random = np.random.default_rng(0)
        start = random.normal(size=side)
        if np.abs(gram @ start).max() < NEGLIGIBLE**2:  # ARPACK refuses a null matrix
            return np.zeros(1), np.zeros((side, 1))
        squares, vectors = eigsh(gram, axes, v0=start, tol=1e-5, rng=random)
    best = np.argsort(-squares, kind="stable")[:axes]
    return squares[best], vectors[:, best]
