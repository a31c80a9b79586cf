"""The layout of the neighbourhood map: a t-SNE of a sample, with every other point put beside its nearest there."""

import numpy as np

from ..arrays import best_columns
from ..batches import in_batches

FEWEST_FOR_TSNE = 10  # fewer points have no neighbourhoods to speak of, and are shown on their principal plane
MAX_PERPLEXITY = 30  # t-SNE's usual number of neighbours; a small sample gets a quarter of its size
START_SPREAD = 1e-4  # t-SNE wants to start from a tight cloud
ANCHORS = 4  # the sampled points that place each of the others
REACH = 0.04  # an anchor hardly pulls when it is further than this share of the map's width from the nearest one
DENSITY_SAMPLE = 300  # enough to find a group's largest island, and every pair of them is measured
DENSITY_QUANTILE = 0.4  # two points count as close when they are among this share of the nearest pairs
TINY = 1e-9


def tsne_layout(sample: np.ndarray) -> np.ndarray:
    """Positions for a sample of a few thousand points at most, of shape (points, 2), wider than tall."""
    plane = _principal_plane(sample)
    # Identical points have no spread to divide by, and t-SNE crashes the process on a start that is not finite.
    if len(sample) < FEWEST_FOR_TSNE or plane[:, 0].std() < TINY:
        return plane
    from sklearn.manifold import TSNE

    tsne = TSNE(
        perplexity=min(MAX_PERPLEXITY, len(sample) / 4),
        init=plane / plane[:, 0].std() * START_SPREAD,
        # From so good a start, a short and coarse descent is enough.
        early_exaggeration=4,
        max_iter=400,
        angle=0.8,
        random_state=0,
    )
    return _principal_plane(tsne.fit_transform(sample))


def extend_layout(points: np.ndarray, sample: np.ndarray, layout: np.ndarray) -> np.ndarray:
    """Positions for any number of points, given the `layout` of a `sample` of the same space."""
    return np.concatenate(in_batches(lambda rows: _beside(points[rows], sample, layout), len(points)))


def densest(positions: np.ndarray) -> np.ndarray:
    """The position with the most others close by, among the first few hundred."""
    some = positions[:DENSITY_SAMPLE]
    squared_distances = ((some[:, None] - some) ** 2).sum(axis=2)
    bandwidth = max(np.quantile(squared_distances, DENSITY_QUANTILE), TINY)
    density = np.exp(-squared_distances / bandwidth).sum(axis=1)
    return some[density.argmax()]


def _principal_plane(points: np.ndarray) -> np.ndarray:
    centred = np.pad(points - points.mean(axis=0), ((0, 0), (0, 1)))  # the null column serves when there is one axis
    axes = np.linalg.eigh(centred.T @ centred).eigenvectors
    return centred @ axes[:, [-1, -2]]


def _beside(points: np.ndarray, sample: np.ndarray, layout: np.ndarray) -> np.ndarray:
    """A weighted mean of the anchors' places. A plain mean would strand a point between two distant islands."""
    anchors = _nearest(points, sample)
    places = layout[anchors]
    squared_distances = ((sample[anchors] - points[:, None]) ** 2).sum(axis=2)
    from_nearest = np.linalg.norm(places - places[:, :1], axis=2) / max(REACH * np.ptp(layout), TINY)
    weights = 1 / (squared_distances + TINY) / (1 + from_nearest**4)
    return np.einsum("ij,ijk->ik", weights / weights.sum(axis=1, keepdims=True), places)


def _nearest(points: np.ndarray, sample: np.ndarray) -> np.ndarray:
    """Each point's anchors, nearest first."""
    closeness = points @ (2 * sample.T)
    closeness -= (sample**2).sum(axis=1)
    return best_columns(closeness, min(ANCHORS, len(sample)))[0]
