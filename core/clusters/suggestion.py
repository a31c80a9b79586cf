"""How many clusters, when there are no labels to count: each one must pay for itself."""

from dataclasses import dataclass
from math import isqrt

import numpy as np

from ..space.geometry import centroids, unit
from ..space.recommended import fit_recommended
from ..text.counts import Counts
from .clusterers import distinct_points
from .hierarchy import merge_down
from .kmeans import refine
from .merged import direction_cost, small_groups
from .rule import nearest_of

SAMPLE = 2000
MOST_CLUSTERS = 20
PRICE = 0.03  # of a cluster, as a share of the variance
RUNS = 3


@dataclass(frozen=True, eq=False)
class Suggestion:
    clusters: int
    tried: np.ndarray
    scores: np.ndarray  # the share of the variance that so many clusters explain, less their price


def suggest_clusters(counts: Counts) -> Suggestion:
    """`counts` holds the fitted offers, in their random order."""
    sample = counts[:SAMPLE]
    points = unit(fit_recommended(sample, MOST_CLUSTERS).project(sample))
    # In a handful of offers, any one explains more than the price.
    most = min(MOST_CLUSTERS, max(isqrt(len(points)), 2), distinct_points(points, "cosine"))
    tried = np.arange(2, most + 1)
    if not len(tried):
        return Suggestion(1, tried, np.empty(0))
    scores = np.mean([_explained(points, tried, seed) for seed in range(RUNS)], axis=0) - PRICE * (tried - 1)
    return Suggestion(int(tried[scores.argmax()]), tried, scores)


def _explained(points: np.ndarray, tried: np.ndarray, seed: int) -> np.ndarray:
    """The share of the variance between clusters, at each level of one hierarchy."""
    groups, within = small_groups(points, 3 * MOST_CLUSTERS, seed)[1], []
    for clusters in tried[::-1]:
        groups = merge_down(points, groups, clusters, direction_cost)[groups]
        centres = refine(points, centroids(points, groups, groups.max() + 1), steps=3)
        within.append(np.sum((points - centres[nearest_of(centres).place(points)]) ** 2))
    return 1 - np.array(within[::-1]) / (len(points) * points.var(axis=0).sum())
