"""The two levels by name: clusters, and the sub-clusters under each."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field

import numpy as np


@dataclass(frozen=True)
class Subcluster:
    """A kind of job within a cluster."""

    cluster: int
    name: str


@dataclass(frozen=True, eq=False)
class Tree:
    """Clusters and sub-clusters, each by a number from 1 that is unique on its level."""

    names: dict[int, str]
    subclusters: dict[int, Subcluster]
    joined: dict[int, int] = field(default_factory=dict)  # sub-clusters that the last change merged, and into which

    def changed(self, names: Mapping[int, str], subclusters: Mapping[int, Subcluster | None]) -> "Tree":
        """The tree with these entries set, or removed by None.

        Sub-clusters with one name in one cluster become one, and a cluster that is left with none goes.
        """
        kept: dict[Subcluster, int] = {}
        joined = {}
        for number, subcluster in sorted({**self.subclusters, **subclusters}.items()):
            if subcluster is not None and kept.setdefault(subcluster, number) != number:
                joined[number] = kept[subcluster]
        all_names, filled = {**self.names, **names}, sorted({subcluster.cluster for subcluster in kept})
        by_number = {number: subcluster for subcluster, number in kept.items()}
        return Tree({cluster: all_names[cluster] for cluster in filled}, by_number, joined)

    def under(self, cluster: int) -> dict[int, str]:
        """The names of a cluster's sub-clusters, by number."""
        return {number: one.name for number, one in self.subclusters.items() if one.cluster == cluster}

    def distinct_names(self) -> dict[int, str]:
        """Each sub-cluster's name, cluster by cluster. One that several clusters use is followed by its cluster's."""
        uses = Counter(one.name for one in self.subclusters.values())
        return {
            number: name if uses[name] == 1 else f"{name} · {cluster_name}"
            for cluster, cluster_name in self.names.items()
            for number, name in self.under(cluster).items()
        }

    def clusters_of(self, subclusters: np.ndarray) -> np.ndarray:
        """The cluster above each of these sub-clusters. 0, for an offer that has none, stays 0."""
        return renumbered(subclusters, {number: one.cluster for number, one in self.subclusters.items()})


def renumbered(numbers: np.ndarray, changes: Mapping[int, int]) -> np.ndarray:
    """The numbers, with each key of `changes` replaced by its value."""
    if not changes:
        return numbers
    table = np.arange(max(numbers.max(initial=0), *changes) + 1)
    table[list(changes)] = list(changes.values())
    return table[numbers]
