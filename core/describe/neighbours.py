"""Which offers are close to which, by the dissimilarity that formed the clusters."""

import numpy as np

from ..analysis import Analysis
from ..space.geometry import centroids, unit


def comparable(analysis: Analysis, points: np.ndarray) -> np.ndarray:
    """Coordinates in which plain distance ranks pairs as the analysis's dissimilarity does."""
    return unit(points) if analysis.settings.clustering.dissimilarity == "cosine" else points


def dissimilarities(analysis: Analysis, points: np.ndarray, target: np.ndarray) -> np.ndarray:
    """From each of the points to one target."""
    if analysis.settings.clustering.dissimilarity == "cosine":
        return np.maximum(1 - unit(points) @ unit(target[None])[0], 0)
    return np.linalg.norm(points - target, axis=1)


def cluster_centres(analysis: Analysis) -> dict[int, np.ndarray]:
    """The centroid of each cluster's fitted offers."""
    fitted = analysis.corpus.fitted
    centres = centroids(
        comparable(analysis, analysis.points[fitted]), analysis.clusters[fitted], max(analysis.names) + 1
    )
    return {number: centres[number] for number in analysis.names}


def closest_first(analysis: Analysis, rows: np.ndarray, target: np.ndarray) -> np.ndarray:
    """The rows, in order of their dissimilarity to a point of the space."""
    return rows[np.argsort(dissimilarities(analysis, analysis.points[rows], target), kind="stable")]


def placed_rows(analysis: Analysis) -> np.ndarray:
    """The rows that have a cluster, in the corpus's order, so any prefix is a fair sample."""
    return analysis.corpus.rows_where(analysis.placed)


def nearest_offers(analysis: Analysis, row: int, count: int = 5) -> np.ndarray:
    """The rows most like this one. Its own reposts are left out, and other offers' reposts count once."""
    rows, originals = placed_rows(analysis), analysis.corpus.originals
    rows = rows[(originals[rows] == rows) & (rows != originals[row]) & analysis.placed[row]]
    return closest_first(analysis, rows, analysis.points[row])[:count]
