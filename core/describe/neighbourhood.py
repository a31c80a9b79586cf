"""The neighbourhood map: a t-SNE of a bounded sample, with every other offer put beside its nearest sampled ones."""

import numpy as np

from ..analysis import Analysis
from ..batches import in_batches
from ..cache import derived
from .neighbours import comparable

SAMPLE = 1500
FEWEST_FOR_TSNE = 10
ANCHORS = 4  # the sampled offers that place each of the others
REACH = 0.04  # of the map's width: an anchor further than this from the nearest one hardly pulls


@derived("points", "settings.clustering.dissimilarity")
def neighbourhood(analysis: Analysis) -> np.ndarray:
    """(offers, 2) positions, meaningless where an offer is not placed. Only nearness has a meaning."""
    rows = analysis.corpus.fitted[:SAMPLE]
    # Projected afresh: t-SNE would magnify the rounding that depends on an offer's place in the file.
    sample = comparable(analysis, analysis.space.project(analysis.corpus.counts[rows])).astype(np.float32)
    layout, points = _layout(sample), comparable(analysis, analysis.points)
    positions = np.concatenate(in_batches(lambda some: _beside(points[some], sample, layout), len(points)))
    positions[rows] = layout
    return positions


def densest(positions: np.ndarray) -> np.ndarray:
    """The position with the most others close by, among the first few hundred."""
    some = positions[:300]
    squares = ((some[:, None] - some) ** 2).sum(axis=2)
    return some[np.exp(-squares / max(np.quantile(squares, 0.4), 1e-12)).sum(axis=1).argmax()]


def _layout(sample: np.ndarray) -> np.ndarray:
    size = len(sample)
    plane = _principal_plane(sample)
    if size < FEWEST_FOR_TSNE or not plane.any():
        return plane
    from sklearn.manifold import TSNE

    start = plane / plane[:, 0].std() * 1e-4
    tsne = TSNE(perplexity=min(30, size / 4), early_exaggeration=4, max_iter=400, angle=0.8, init=start, random_state=0)
    return _principal_plane(tsne.fit_transform(sample.copy()))  # turned so that it is wider than tall


def _principal_plane(points: np.ndarray) -> np.ndarray:
    centred = np.pad(points - points.mean(axis=0), ((0, 0), (0, 1)))  # the null column serves when there is one axis
    return centred @ np.linalg.eigh(centred.T @ centred)[1][:, :-3:-1]


def _beside(points: np.ndarray, sample: np.ndarray, layout: np.ndarray) -> np.ndarray:
    """A weighted mean of the anchors' places. A plain mean would strand an offer between two distant islands."""
    scores = points @ (2 * sample.T)
    scores -= (sample**2).sum(axis=1)
    anchors = np.empty((len(points), min(ANCHORS, len(sample))), int)
    for rank in range(anchors.shape[1]):  # a few passes of argmax beat a partial sort
        anchors[:, rank] = scores.argmax(axis=1)
        scores[np.arange(len(points)), anchors[:, rank]] = -np.inf
    places = layout[anchors]
    apart = np.linalg.norm(places - places[:, :1], axis=2) / max(REACH * np.ptp(layout), 1e-9)
    weights = 1 / (((sample[anchors] - points[:, None]) ** 2).sum(axis=2) + 1e-9) / (1 + apart**4)
    return np.einsum("ij,ijk->ik", weights / weights.sum(axis=1, keepdims=True), places)
