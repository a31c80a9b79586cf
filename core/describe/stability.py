"""Hennig's stability: would a cluster come back if the offers had been another draw of the same kind?"""

import numpy as np

from ..analysis import Analysis
from ..cache import derived
from ..clusters.agreement import contingency, jaccard
from ..clusters.clusterers import distinct_points, fit_rule

SAMPLE = 2000  # more offers would take longer, and hardly change a mean overlap
RESAMPLES = 10  # enough to tell a steady cluster from a shaky one


@derived("points", "clusters", "settings")
def stabilities(analysis: Analysis) -> dict[int, float]:
    """Each cluster's mean best Jaccard overlap with the clusters of a resample; NaN if no resample held it.

    The space is kept, and only the clustering is done again.
    """
    overlaps: dict[int, list[float]] = {number: [] for number in analysis.names}
    for drawn, again in _resampled_clusters(analysis, len(overlaps)):
        for number, overlap in best_overlaps(analysis.clusters[drawn], again).items():
            overlaps[number].append(overlap)
    return {number: float(np.mean(found)) if found else np.nan for number, found in overlaps.items()}


@derived("points", "settings")
def _resampled_clusters(analysis: Analysis, clusters: int) -> list[tuple[np.ndarray, np.ndarray]]:
    """Each resample's rows, and their clusters. Moving offers or undoing an edit needs no new ones."""
    rows, random = analysis.corpus.fitted[:SAMPLE], np.random.default_rng(0)
    dissimilarity, resamples = analysis.settings.clustering.dissimilarity, []
    for _ in range(RESAMPLES):
        drawn = rows[np.unique(random.integers(len(rows), size=len(rows)))]
        points = analysis.points[drawn]
        wanted = min(clusters, distinct_points(points, dissimilarity))
        resamples.append((drawn, fit_rule(points, wanted, analysis.settings.clusterer, dissimilarity).place(points)))
    return resamples


def best_overlaps(clusters: np.ndarray, others: np.ndarray) -> dict[int, float]:
    """For each cluster, the largest Jaccard index between it and one of the others."""
    both, numbers, _ = contingency(clusters, others)
    return dict(zip(numbers.tolist(), jaccard(both).max(axis=1).tolist(), strict=True))
