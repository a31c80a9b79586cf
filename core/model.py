"""Fit, then place: the one way from term counts to clusters, for the analysis, the study and the benchmarks alike."""

from dataclasses import dataclass

import numpy as np

from .clusters.agreement import UNPLACED
from .clusters.clusterers import distinct_points, fit_rule
from .clusters.partition import Partition
from .clusters.subrule import Evidence
from .settings import Settings
from .space.methods import Space, fit_space, placeable, project, wanted_dimensions
from .text.counts import Counts


@dataclass(frozen=True, eq=False)
class Model:
    """A fitted space and the clusters in it. Each offer is placed on its own, so any batching gives one result."""

    space: Space
    partition: Partition

    def project(self, counts: Counts) -> np.ndarray:
        """Each offer's coordinates, of shape (offers, dimensions)."""
        return project(self.space, counts)

    def place(self, counts: Counts) -> np.ndarray:
        """Each offer's cluster, numbered from 1, or UNPLACED if it holds no known word."""
        return self.partition.tree.clusters_of(self.place_in_subclusters(counts))

    def place_in_subclusters(self, counts: Counts) -> np.ndarray:
        """Each offer's sub-cluster, numbered from 1, or UNPLACED."""
        subclusters = self.partition.place(Evidence(self.project(counts), counts.title))
        return np.where(placeable(self.space, counts), subclusters, UNPLACED)


def fit_model(counts: Counts, settings: Settings, clusters: int) -> Model:
    """Fit the space, then the clusters. Callers that keep the coordinates call `fit_space` and `fit_partition`."""
    space = fit_space(counts, settings.space, wanted_dimensions(settings.space, clusters))
    return Model(space, fit_partition(project(space, counts), settings, clusters))


def fit_partition(points: np.ndarray, settings: Settings, clusters: int) -> Partition:
    """That many clusters of the points, or as many as they can fill. They are named by their numbers."""
    dissimilarity = settings.clustering.dissimilarity
    fillable = min(clusters, distinct_points(points, dissimilarity))
    rule = fit_rule(points, fillable, settings.clusterer, dissimilarity)
    return Partition(rule, {number: f"Cluster {number}" for number in np.unique(rule.owners).tolist()})


def place(partition: Partition, points: np.ndarray, placed: np.ndarray) -> np.ndarray:
    """Each point's cluster as fitted, or UNPLACED where it is not `placed`."""
    return np.where(placed, partition.rule.place(points), UNPLACED)
