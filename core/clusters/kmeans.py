"""scikit-learn's k-means, made to give the same centroids on every run."""

import warnings
from functools import cache
from importlib import import_module
from threading import Thread
from typing import Any

import numpy as np
from threadpoolctl import ThreadpoolController


def kmeans(points: np.ndarray, clusters: int, restarts: int, seed: int = 0) -> np.ndarray:
    """The centroids of the best of several runs from k-means++ seeds, of shape (clusters, dimensions).

    There are fewer if there are fewer points.
    """
    return _centroids(points, n_clusters=min(clusters, len(points)), n_init=restarts, random_state=seed)


def refine(points: np.ndarray, centres: np.ndarray, steps: int = 100) -> np.ndarray:
    """The centroids that Lloyd's iteration reaches from these `centres`, in at most so many steps."""
    return _centroids(points, n_clusters=len(centres), init=centres, max_iter=steps, tol=0)


def import_in_background() -> None:
    """Start on scikit-learn's slow import, so that it overlaps with reading a file."""
    Thread(target=import_module, args=("sklearn.cluster",)).start()


def _centroids(points: np.ndarray, **options: Any) -> np.ndarray:
    from sklearn.cluster import KMeans
    from sklearn.exceptions import ConvergenceWarning

    # Several threads would add up their parts in any order. The warning says that some points are identical.
    with (
        _thread_pools().limit(limits=1, user_api="openmp"),
        warnings.catch_warnings(action="ignore", category=ConvergenceWarning),
    ):
        return KMeans(**options).fit(points).cluster_centers_


@cache
def _thread_pools() -> ThreadpoolController:
    """Finding the loaded libraries takes longer than a small k-means, so it is done once."""
    return ThreadpoolController()
