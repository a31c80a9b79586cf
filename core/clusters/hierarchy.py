"""Agglomeration: of points, up to a bounded number, and of groups that already have sizes."""

from collections.abc import Callable

import fastcluster
import numpy as np
from scipy.cluster import hierarchy

from ..space.geometry import centroids

MAX_LEAVES = 2500  # a hierarchy needs every pair's distance
BAND_ROWS = 64  # so many rows of distances stay in the processor's cache
# The cost of merging each group (their centres, their sizes) with one group (its centre, its size).
Cost = Callable[[np.ndarray, np.ndarray, np.ndarray, float], np.ndarray]


def cut_tree(points: np.ndarray, clusters: int, method: str, squared: bool = False) -> np.ndarray:
    """Each point's group, from 0, once the hierarchy by that linkage `method` is down to `clusters` groups."""
    distances = _squared_distances(points.astype(np.float64))
    # It gives SciPy's tree, but releases the GIL, so that a comparison can build one on each core.
    tree = fastcluster.linkage(
        distances if squared else np.sqrt(distances, out=distances), method, preserve_input=False
    )
    tree[:, 2] = np.arange(len(tree))  # cut by the order of the merges, so that ties still give `clusters` groups
    return hierarchy.fcluster(tree, len(tree) - clusters + 0.5, "distance") - 1


def _squared_distances(points: np.ndarray) -> np.ndarray:
    """What SciPy's `pdist` gives, but three times as fast in 60 dimensions, and four times in 200.

    It takes matrix products, on bands of the triangle that fit in the processor's cache.
    """
    count, lengths = len(points), (points**2).sum(axis=1)
    above_diagonal = np.arange(count) > np.arange(BAND_ROWS)[:, None]
    distances, filled = np.empty(count * (count - 1) // 2), 0
    for start in range(0, count, BAND_ROWS):
        rows = slice(start, start + BAND_ROWS)
        band = (-2 * points[rows]) @ points[start:].T
        band += lengths[start:]
        band += lengths[rows, None]
        pairs = band[above_diagonal[: len(band), : count - start]]
        np.maximum(pairs, 0, out=distances[filled : filled + len(pairs)])
        filled += len(pairs)
    return distances


def ward_cost(centres: np.ndarray, sizes: np.ndarray, centre: np.ndarray, size: float) -> np.ndarray:
    """The inertia that merging one group with each of the others would add."""
    return ((centres - centre) ** 2).sum(axis=1) * sizes * size / np.maximum(sizes + size, 1)


def merge_down(points: np.ndarray, groups: np.ndarray, clusters: int, cost: Cost) -> np.ndarray:
    """Merge the cheapest pair of groups until `clusters` remain. Returns each group's cluster, from 0."""
    sizes = np.bincount(groups).astype(float)
    centres = centroids(points, groups, len(sizes)).astype(np.float64)
    owners, alive = np.arange(len(sizes)), sizes > 0
    costs = np.full((len(sizes), len(sizes)), np.inf)

    def update(group: int) -> None:
        costs[group] = costs[:, group] = np.where(alive, cost(centres, sizes, centres[group], sizes[group]), np.inf)
        costs[group, group] = np.inf

    for group in np.flatnonzero(alive).tolist():
        update(group)
    for _ in range(alive.sum() - clusters):
        kept, gone = divmod(int(costs.argmin()), len(sizes))
        centres[kept] = np.average(centres[[kept, gone]], axis=0, weights=sizes[[kept, gone]])
        sizes[kept] += sizes[gone]
        owners[owners == gone], alive[gone] = kept, False
        costs[gone] = costs[:, gone] = np.inf
        update(kept)
    return np.maximum(np.cumsum(alive) - 1, 0)[owners]
