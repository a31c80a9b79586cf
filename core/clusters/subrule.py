"""How the offers of each cluster are shared out among its sub-clusters."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
from scipy import sparse

from ..batches import in_batches
from ..space.geometry import unit
from ..text.counts import unit_rows

LEARNT_FROM = 600  # offers of each cluster; more would slow the fit and hardly move a border
PENALTY = 0.1  # light, so that a title word that only a few offers hold can still decide


@dataclass(frozen=True, eq=False)
class Evidence:
    """What places offers. Points say what field an offer is in; its title tells an attorney from a paralegal."""

    points: np.ndarray  # (offers, dimensions)
    titles: sparse.csr_array  # (offers, terms)

    def __getitem__(self, rows: np.ndarray) -> "Evidence":
        return Evidence(self.points[rows], self.titles[rows])

    def features(self) -> tuple[np.ndarray, sparse.csr_array]:
        """Both, scaled so that a long offer counts as a short one does."""
        return unit(self.points.astype(np.float64)), unit_rows(self.titles.sign().astype(np.float32))


@dataclass(frozen=True, eq=False)
class Subrule:
    """An offer goes to the sub-cluster of its cluster that has the best linear score."""

    numbers: np.ndarray  # (subclusters,)
    clusters: np.ndarray  # (subclusters,) the cluster of each
    point_weights: np.ndarray  # (subclusters, dimensions)
    title_weights: sparse.csr_array  # (subclusters, terms)
    biases: np.ndarray  # (subclusters,)

    def place(self, clusters: np.ndarray, evidence: Evidence) -> np.ndarray:
        """The sub-cluster of each offer, given its cluster."""
        subclusters = np.zeros_like(clusters)
        for cluster in np.unique(self.clusters):
            rows, own = np.flatnonzero(clusters == cluster), np.flatnonzero(self.clusters == cluster)
            best = self._best(own, evidence, rows) if len(own) > 1 else 0
            subclusters[rows] = self.numbers[own][best]
        return subclusters

    def _best(self, own: np.ndarray, evidence: Evidence, rows: np.ndarray) -> np.ndarray:
        batches = in_batches(lambda some: self._scores(own, evidence[rows[some]]).argmax(axis=1), len(rows))
        return np.concatenate(batches)

    def _scores(self, own: np.ndarray, evidence: Evidence) -> np.ndarray:
        points, titles = evidence.features()
        return points @ self.point_weights[own].T + titles @ self.title_weights[own].toarray().T + self.biases[own]


def undivided(subclusters: Mapping[int, int]) -> Subrule:
    """The rule that gives each cluster, a key, the one sub-cluster that is its value."""
    count, numbers, clusters = len(subclusters), np.array(list(subclusters.values())), np.array(list(subclusters))
    return Subrule(numbers, clusters, np.zeros((count, 1)), sparse.csr_array((count, 1)), np.zeros(count))


def fit_subrule(clusters: np.ndarray, subclusters: np.ndarray, evidence: Evidence) -> Subrule:
    """Learn these offers' sub-clusters, by one ridge regression in each cluster. The offers come in a random order."""
    from sklearn.linear_model import Ridge

    numbers, owners, point_weights, title_weights, biases = [], [], [], [], []
    for cluster in np.unique(clusters):
        rows = np.flatnonzero(clusters == cluster)[:LEARNT_FROM]
        own = np.unique(subclusters[rows])
        points, titles = evidence[rows].features()
        used = np.unique(titles.indices)
        targets = (subclusters[rows, None] == own).astype(np.float64)
        ridge = Ridge(PENALTY).fit(np.hstack([points, titles[:, used].toarray()]), targets)
        of_points, of_used = np.hsplit(ridge.coef_.reshape(len(own), -1), [points.shape[1]])
        of_titles = np.zeros((len(own), titles.shape[1]), np.float32)
        of_titles[:, used] = of_used
        numbers.append(own)
        owners.append(np.full(len(own), cluster))
        point_weights.append(of_points)
        title_weights.append(sparse.csr_array(of_titles))
        biases.append(ridge.intercept_)
    return Subrule(
        np.hstack(numbers),
        np.hstack(owners),
        np.vstack(point_weights),
        sparse.vstack(title_weights, "csr"),
        np.hstack(biases),
    )
