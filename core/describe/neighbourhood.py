"""Where each offer sits on the neighbourhood map."""

import numpy as np

from ..analysis import Analysis
from ..cache import derived
from ..space.geometry import unit
from ..space.layout import extend_layout, tsne_layout
from .neighbours import comparable

SAMPLE = 1500  # t-SNE lays out this many offers in a second or two
CLUSTER_SAMPLE = 300  # fewer, since a cluster's map is made while the user waits
TOGETHER = 1.2  # how far sub-clusters are set apart, against 1 for a typical offer's distance from the centre


@derived("points", "settings.clustering.dissimilarity")
def neighbourhood(analysis: Analysis) -> np.ndarray:
    """Positions of shape (offers, 2), meaningless where an offer is not placed. Only nearness has a meaning."""
    rows = analysis.corpus.fitted[:SAMPLE]
    # Projected afresh: t-SNE would magnify the rounding that depends on an offer's place in the file.
    sample = comparable(analysis, analysis.space.project(analysis.corpus.counts[rows])).astype(np.float32)
    layout = tsne_layout(sample)
    positions = extend_layout(comparable(analysis, analysis.points), sample, layout)
    positions[rows] = layout
    return positions


def cluster_layout(analysis: Analysis, cluster: int) -> np.ndarray:
    """Positions for one cluster's own map, with each sub-cluster drawn together. Other offers have NaN."""
    rows = analysis.corpus.rows_where(analysis.clusters == cluster)
    subclusters = np.unique(analysis.subclusters[rows], return_inverse=True)[1]

    def lay_out() -> np.ndarray:
        points = unit(analysis.points[rows])
        points = points - points.mean(axis=0)
        points /= max(np.median(np.linalg.norm(points, axis=1)), 1e-6)
        points = np.hstack([points, TOGETHER * np.eye(subclusters.max() + 1)[subclusters]]).astype(np.float32)
        # Reposts would pile up in the sample, and a small sub-cluster must have some offers in it.
        firsts = np.unique(analysis.corpus.originals[rows], return_index=True)[1]
        sample = np.union1d(np.sort(firsts)[:CLUSTER_SAMPLE], np.unique(subclusters, return_index=True)[1])
        return extend_layout(points, points[sample], tsne_layout(points[sample]))

    positions = np.full((len(analysis.offers), 2), np.nan, np.float32)
    positions[rows] = analysis.cache.get(("cluster_layout", cluster), (analysis.points, rows, subclusters), lay_out)
    return positions
