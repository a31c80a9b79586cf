"""Where each offer sits on the neighbourhood map."""

import numpy as np

from ..analysis import Analysis
from ..cache import derived
from ..space.layout import extend_layout, tsne_layout
from .neighbours import comparable

SAMPLE = 1500  # t-SNE lays out this many offers in a second or two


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
