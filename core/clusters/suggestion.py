"""The default number of clusters: that of the labels if they are few, and otherwise as many as pay for themselves."""

from dataclasses import dataclass
from math import isqrt

import numpy as np

from ..space.geometry import centroids, unit
from .clusterers import distinct_points
from .hierarchy import merge_down
from .merged import direction_cost, small_groups

MOST_CLUSTERS = 20  # more do not fit on a map or a slide
STRAY_SHARE = 0.01  # a label on a smaller share of the labelled offers may be a slip
STRAY_OFFERS = 2  # among few labels, it is one only if it is on no more offers than this
STRAYS_TOGETHER = 0.05  # rare labels that hold more than this share are a fine scheme, not slips

SAMPLE = 2000  # offers; more would not change the number
PRICE = 0.015  # a cluster is worth having if it explains this share of the variance
RUNS = 3  # hierarchies, whose mean smooths out the luck of one
GROUPS = 3 * MOST_CLUSTERS  # at the foot of each hierarchy
USEFUL_CLUSTERS = 8  # fewer are too broad for a large, varied file
LARGE_FILE = 500  # offers
VARIED_CLUSTERS, VARIED_REST = 5, 0.25  # a varied file needs so many, and they leave so much of its variance


@dataclass(frozen=True, eq=False)
class Suggestion:
    """A number of clusters, at the top of the curve of the `scores` of those `tried`."""

    clusters: int
    tried: np.ndarray
    scores: np.ndarray  # the share of the variance that so many clusters explain, less their price


def count_labels(codes: np.ndarray) -> int | None:
    """How many labels the offers carry, stray ones aside; None unless that is from 2 to 20. Code -1 is no label."""
    sizes = np.unique(codes[codes >= 0], return_counts=True)[1]
    stray = sizes < STRAY_SHARE * sizes.sum()
    if len(sizes) <= MOST_CLUSTERS:
        stray &= sizes <= STRAY_OFFERS
    are_slips = sizes[stray].sum() <= STRAYS_TOGETHER * sizes.sum()
    count = len(sizes) - int(stray.sum()) if are_slips else len(sizes)
    return count if 2 <= count <= MOST_CLUSTERS else None


def suggest_clusters(points: np.ndarray) -> Suggestion:
    """Suggest a number of clusters for the fitted offers, given in their random order in the recommended space."""
    points = unit(points[:SAMPLE])
    # In a handful of offers, any one explains more than the price.
    most = min(MOST_CLUSTERS, max(isqrt(len(points)), 2), distinct_points(points, "cosine"))
    tried = np.arange(2, most + 1)
    if not len(tried):
        return Suggestion(1, tried, np.empty(0))
    explained = np.mean([_explained(points, tried, seed) for seed in range(RUNS)], axis=0)
    scores = explained - PRICE * (tried - 1)
    best = scores.argmax()
    is_varied = tried[best] >= VARIED_CLUSTERS and 1 - explained[best] > VARIED_REST
    if is_varied and len(points) >= LARGE_FILE and tried[best] < USEFUL_CLUSTERS <= most:
        tried, scores = tried[tried >= USEFUL_CLUSTERS], scores[tried >= USEFUL_CLUSTERS]
    return Suggestion(int(tried[scores.argmax()]), tried, scores)


def _explained(points: np.ndarray, tried: np.ndarray, seed: int) -> np.ndarray:
    """The share of the variance between clusters, at each level of one hierarchy."""
    groups, within = small_groups(points, GROUPS, seed)[1], []
    for clusters in tried[::-1]:
        groups = merge_down(points, groups, clusters, direction_cost)[groups]
        within.append(np.sum((points - centroids(points, groups, groups.max() + 1)[groups]) ** 2))
    return 1 - np.array(within[::-1]) / (len(points) * points.var(axis=0).sum())
