"""Seeded k-means. Importing scikit-learn's takes longer than clustering a few thousand offers with this one."""

import numpy as np

from ..space.geometry import centroids


def kmeans(points: np.ndarray, clusters: int, restarts: int, seed: int = 0) -> np.ndarray:
    """The centroids of the best of several runs."""
    random = np.random.default_rng(seed)
    runs = [refine(points, _seeds(points, clusters, random), steps=30) for _ in range(restarts)]
    return refine(points, max(runs, key=lambda centres: _closeness(points, centres).max(axis=1).sum(dtype=float)))


def refine(points: np.ndarray, centres: np.ndarray, steps: int = 100) -> np.ndarray:
    """The centroids that Lloyd's iteration reaches from these. One that loses all its points stays where it is."""
    groups = np.empty(0, int)
    for _ in range(steps):
        groups, before = _closeness(points, centres).argmax(axis=1), groups
        if np.array_equal(groups, before):
            break
        filled = np.bincount(groups, minlength=len(centres)) > 0
        centres = np.where(filled[:, None], centroids(points, groups, len(centres)), centres)
    return centres


def _closeness(points: np.ndarray, centres: np.ndarray) -> np.ndarray:
    """(points, centres): a point's squared length, less its squared distance to each centre."""
    closeness = points @ (2 * centres.T)
    closeness -= (centres**2).sum(axis=1)
    return closeness


def _seeds(points: np.ndarray, clusters: int, random: np.random.Generator) -> np.ndarray:
    """Greedy k-means++: of a few points drawn far from the seeds so far, keep the one that helps most."""
    lengths = (points**2).sum(axis=1)
    chosen, gaps = [], np.full(len(points), np.inf, points.dtype)
    candidates = random.integers(len(points), size=1)
    for _ in range(clusters):
        distances = lengths - 2 * points[candidates] @ points.T + lengths[candidates, None]
        options = np.clip(distances, 0, gaps)
        best = options.sum(axis=1).argmin()
        chosen.append(candidates[best])
        gaps = options[best]
        odds = np.cumsum(gaps, dtype=float)
        candidates = np.searchsorted(odds, random.random(2 + int(np.log(clusters))) * odds[-1])
    return points[chosen]
