"""Find the kinds of job within each cluster."""

import numpy as np

from ..clusters.clusterers import distinct_points, fit_rule
from ..clusters.subrule import LEARNT_FROM, Evidence, Subrule, fit_subrule
from ..clusters.tree import Subcluster
from ..offers import Offers
from ..text.corpus import Corpus
from .names import name_clusters


def find_subclusters(
    offers: Offers,
    corpus: Corpus,
    points: np.ndarray,
    clusters: np.ndarray,
    excluded: tuple[str, ...],
    first: int = 1,
    parts: int | None = None,
) -> tuple[Subrule, dict[int, Subcluster]]:
    """The rule that divides each cluster, and the sub-clusters that it fills, numbered from `first`."""
    subclusters, above = np.zeros_like(clusters), {}
    for cluster in np.unique(clusters[clusters > 0]).tolist():
        rows = corpus.order[clusters[corpus.order] == cluster][:LEARNT_FROM]
        wanted = min(parts or int(np.clip(len(rows) // 10, 1, 4)), distinct_points(points[rows], "cosine"))
        subclusters[rows] = fit_rule(points[rows], wanted, "ward", "cosine").place(points[rows]) + first - 1
        above |= dict.fromkeys(np.unique(subclusters[rows]).tolist(), cluster)
        first = max(above) + 1
    rows = corpus.order[subclusters[corpus.order] > 0]
    subrule = fit_subrule(clusters[rows], subclusters[rows], Evidence(points, corpus.counts.title)[rows])
    names = name_clusters(offers, corpus, subclusters, excluded)
    return subrule, {number: Subcluster(cluster, names[number]) for number, cluster in above.items()}
