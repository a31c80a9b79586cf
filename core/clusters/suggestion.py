"""How many clusters, when there are no labels to count."""

from dataclasses import dataclass

import numpy as np

from ..space.geometry import unit
from ..space.recommended import fit_recommended
from ..text.counts import Counts
from .clusterers import distinct_points, fit_rule

SAMPLE = 2000


@dataclass(frozen=True, eq=False)
class Suggestion:
    clusters: int
    tried: np.ndarray
    scores: np.ndarray  # the higher the better


def suggest_clusters(counts: Counts) -> Suggestion:
    """`counts` holds the fitted offers, in their random order."""
    from sklearn.metrics import silhouette_score

    sample = counts[:SAMPLE]
    points = unit(fit_recommended(sample, 24).project(sample))
    tried = np.arange(2, min(20, distinct_points(points, "cosine") - 1) + 1)
    if not len(tried):
        return Suggestion(distinct_points(points, "cosine"), tried, np.empty(0))
    scores = np.array([silhouette_score(points, fit_rule(points, k, "merged", "cosine").place(points)) for k in tried])
    return Suggestion(int(tried[scores.argmax()]), tried, scores)
