"""The user's corrections, as data. Each changes the tree, and some also change which sub-cluster an offer is in.

Every edit has three methods, which take the tree as it was before: `apply` gives the tree after it, `regrouped` the
clusters that gain or lose offers, and `sentence` what a history says of it.
"""

from dataclasses import dataclass, replace

import numpy as np

from ..phrasing import counted, quoted_with_and
from .rule import Rule, nearest_of
from .subrule import Evidence, Subrule
from .tree import Subcluster, Tree


@dataclass(frozen=True, eq=False)
class Rename:
    """A cluster gets another name."""

    cluster: int
    name: str

    def apply(self, tree: Tree) -> Tree:
        return tree.changed({self.cluster: self.name}, {})

    def regrouped(self, tree: Tree) -> set[int]:
        return set()

    def sentence(self, tree: Tree) -> str:
        return f"Renamed “{tree.names[self.cluster]}” to “{self.name}”"


@dataclass(frozen=True, eq=False)
class Merge:
    """The first of the clusters takes the sub-clusters of the others."""

    clusters: tuple[int, ...]
    name: str

    def apply(self, tree: Tree) -> Tree:
        kept = self.clusters[0]
        moved = {
            number: Subcluster(kept, name) for cluster in self.clusters for number, name in tree.under(cluster).items()
        }
        return tree.changed({kept: self.name}, moved)

    def regrouped(self, tree: Tree) -> set[int]:
        return set(self.clusters)

    def sentence(self, tree: Tree) -> str:
        return f"Merged {quoted_with_and(tree.names[cluster] for cluster in self.clusters)}"


@dataclass(frozen=True, eq=False)
class Split:
    """A cluster's offers are shared out anew: among clusters by `rule`, if there is one, then among sub-clusters."""

    cluster: int
    rule: Rule | None
    names: dict[int, str]  # of the clusters that `rule` fills
    subrule: Subrule
    subclusters: dict[int, Subcluster]

    def apply(self, tree: Tree) -> Tree:
        return tree.changed(self.names, {**dict.fromkeys(tree.under(self.cluster)), **self.subclusters})

    def place(self, evidence: Evidence) -> np.ndarray:
        """The new sub-cluster of each of the cluster's offers."""
        points = evidence.points
        return self.subrule.place(
            self.rule.place(points) if self.rule else np.full(len(points), self.cluster), evidence
        )

    def regrouped(self, tree: Tree) -> set[int]:
        return set(self.names)

    def sentence(self, tree: Tree) -> str:
        parts = f"{len(self.names)} clusters" if self.rule else f"{len(self.subclusters)} sub-clusters"
        return f"Split “{tree.names[self.cluster]}” into {parts}"


@dataclass(frozen=True, eq=False)
class Arrange:
    """Clusters are named or made, and sub-clusters are named or moved, all at once."""

    names: dict[int, str]
    subclusters: dict[int, Subcluster]

    def apply(self, tree: Tree) -> Tree:
        return tree.changed(self.names, self.subclusters)

    def regrouped(self, tree: Tree) -> set[int]:
        moves = [(tree.subclusters[number].cluster, one.cluster) for number, one in self.subclusters.items()]
        return {cluster for left, joined in moves if left != joined for cluster in (left, joined)}

    def sentence(self, tree: Tree) -> str:
        names = tree.names | self.names
        changes = [
            f"renamed “{old}” to “{names[number]}”" for number, old in tree.names.items() if number in self.names
        ]
        for number, new in self.subclusters.items():
            old = tree.subclusters[number]
            if old.cluster != new.cluster:
                changes.append(f"moved “{old.name}” to “{names[new.cluster]}”")
            elif new in tree.subclusters.values():
                changes.append(f"merged “{old.name}” into “{new.name}”")
            else:
                changes.append(f"renamed “{old.name}” to “{new.name}”")
        more = f", and {len(changes) - 1} more" if len(changes) > 1 else ""
        return changes[0][0].upper() + changes[0][1:] + more


@dataclass(frozen=True, eq=False)
class MoveOffers:
    """Some rows of the analysed file go to a cluster. That says nothing of other offers, unless it empties a group."""

    rows: np.ndarray
    targets: np.ndarray  # the sub-cluster that each row goes to
    left: tuple[int, ...]  # the clusters that they were in
    cluster: int
    cluster_name: str  # which makes the cluster, with one sub-cluster, if it is a new one
    emptied: dict[int, int]  # each sub-cluster that loses all its offers, and the one that takes its place

    def apply(self, tree: Tree) -> Tree:
        if self.cluster not in tree.names:
            created = {int(self.targets[0]): Subcluster(self.cluster, self.cluster_name)}
            tree = tree.changed({self.cluster: self.cluster_name}, created)
        return replace(tree.changed({}, dict.fromkeys(self.emptied)), joined=self.emptied)

    def regrouped(self, tree: Tree) -> set[int]:
        return {*self.left, self.cluster}

    def sentence(self, tree: Tree) -> str:
        return f"Moved {counted(len(self.rows), 'offer')} to “{self.cluster_name}”"


Edit = Rename | Merge | Split | Arrange | MoveOffers


def move_offers(
    tree: Tree, subclusters: np.ndarray, points: np.ndarray, rows: np.ndarray, cluster: int, name: str
) -> MoveOffers:
    """The edit that sends each of these rows to the cluster's nearest sub-cluster."""
    own = list(tree.under(cluster))
    filled = [number for number in own if (subclusters == number).any()]
    if filled:
        centres = np.array([points[subclusters == number].mean(axis=0) for number in filled])
        targets = nearest_of(centres, np.array(filled)).place(points[rows])
    else:
        targets = np.full(len(rows), own[0] if own else max(tree.subclusters) + 1)
    emptied = np.setdiff1d(subclusters[rows], np.delete(subclusters, rows)).tolist()
    heirs = {number: int(np.bincount(targets[subclusters[rows] == number]).argmax()) for number in emptied}
    left = tuple(np.unique(tree.clusters_of(subclusters[rows])).tolist())
    return MoveOffers(rows, targets, left, cluster, name, heirs)
