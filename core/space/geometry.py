"""Small operations on dense coordinates."""

import numpy as np
from scipy import sparse

from ..text.stream import one_hot


def unit(points: np.ndarray) -> np.ndarray:
    """Rows scaled to length 1; a null row stays null."""
    lengths = np.sqrt(np.einsum("ij,ij->i", points, points))[:, None]
    return points / np.where(lengths > 1e-12, lengths, 1)


def membership(groups: np.ndarray, count: int, weights: np.ndarray | None = None) -> sparse.csr_array:
    """(count, rows): multiplying by it sums the rows of each group. A row of group -1 is in none."""
    return one_hot(groups, count, weights).T.tocsr()


def centroids(points: np.ndarray, groups: np.ndarray, count: int, weights: np.ndarray | None = None) -> np.ndarray:
    """(count, axes): the mean point of each group; the origin for an empty one."""
    totals = np.bincount(groups, weights, minlength=count)
    return (membership(groups, count, weights) @ points / np.where(totals > 0, totals, 1)[:, None]).astype(points.dtype)
