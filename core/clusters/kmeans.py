"""k-means, seeded."""

import warnings
from typing import Any

import numpy as np


def kmeans(points: np.ndarray, clusters: int, restarts: int, seed: int = 0) -> np.ndarray:
    """The centroids of the best of several runs."""
    return _centres(points, n_clusters=clusters, n_init=restarts, random_state=seed)


def refine(points: np.ndarray, centres: np.ndarray, steps: int = 100) -> np.ndarray:
    """The centroids that k-means reaches from these."""
    return _centres(points, n_clusters=len(centres), init=centres, n_init=1, max_iter=steps)


def _centres(points: np.ndarray, **options: Any) -> np.ndarray:
    from sklearn.cluster import KMeans
    from sklearn.exceptions import ConvergenceWarning

    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        return KMeans(**options).fit(points).cluster_centers_
