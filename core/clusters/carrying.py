"""Carry the user's edits over to new clusters of the same offers, wherever those match the old ones."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import count

import numpy as np

from ..phrasing import quoted_with_and
from ..space.geometry import centroids, unit
from .agreement import UNPLACED, contingency, jaccard
from .edits import Arrange, Edit, Merge, MoveOffers, Rename, Split, move_offers
from .partition import Partition
from .rule import nearest_of
from .subrule import Evidence, fit_subrule
from .tree import Subcluster, Tree, renumbered

MIN_OVERLAP = 0.5  # two groups are the same if they share more than this of their union, so each has one match at most


@dataclass(frozen=True, eq=False)
class Stage:
    """A tree, and the sub-cluster of each of the new analysis's offers in it."""

    tree: Tree
    subclusters: np.ndarray

    @property
    def clusters(self) -> np.ndarray:
        """The cluster of each of those offers."""
        return self.tree.clusters_of(self.subclusters)


def matches(old: np.ndarray, new: np.ndarray) -> dict[int, int]:
    """For each old group that has one, the new group with much the same offers, among those that both place."""
    shared = (old != UNPLACED) & (new != UNPLACED)
    both, olds, news = contingency(old[shared], new[shared])
    rows, columns = np.nonzero(jaccard(both) > MIN_OVERLAP)
    return dict(zip(olds[rows].tolist(), news[columns].tolist(), strict=True))


class Carrier:
    """Makes old edits again on a new partition. `lost` says which it could not.

    Args:
        partition: The new one, with no edits.
        fitted: Each offer's sub-cluster in it, or UNPLACED.
        evidence: What places those offers.
        order: Their rows, in a random order.
    """

    def __init__(self, partition: Partition, fitted: np.ndarray, evidence: Evidence, order: np.ndarray) -> None:
        self.partition, self.now = partition, Stage(partition.tree, fitted)
        self.lost: list[str] = []
        self._fitted, self._evidence, self._order = fitted, evidence, order

    def carry(self, old: Partition, steps: Iterable[np.ndarray]) -> None:
        """`steps` are the new offers' sub-clusters in the `old` partition, as fitted and after each edit."""
        stages = [Stage(tree, subclusters) for tree, subclusters in zip(old.trees, steps, strict=True)]
        for edit, before, after in zip(old.edits, stages, stages[1:], strict=False):
            self._regroup(edit, before, after)
        self._rename(old, stages[-1])

    def _regroup(self, edit: Edit, before: Stage, after: Stage) -> None:
        """Move offers as the edit did. Names wait until all have moved."""
        clusters = matches(before.clusters, self.now.clusters)
        results = matches(after.clusters, self.now.clusters)
        match edit:
            case Merge() if clusters.keys() >= set(edit.clusters):
                merged = tuple(sorted(clusters[cluster] for cluster in edit.clusters))
                self._add(Merge(merged, self._freed(edit.name, *merged)))
            case Split() if edit.cluster in clusters:
                self._split(edit, clusters[edit.cluster], after)
            case Merge() if edit.clusters[0] not in results:  # else the new clusters have done it by themselves
                self._lose(edit, before)
            case Split() if not (edit.names and results.keys() >= edit.names.keys()):
                self._lose(edit, before)
            case MoveOffers():
                if target := self._target(edit.cluster, results | clusters, before, after):
                    self._move(edit.rows[edit.rows >= 0], *target)
                else:
                    self._lose(edit, before)
            case Arrange():
                self._arrange(edit, results | clusters, before, after)

    def _arrange(self, edit: Arrange, clusters: dict[int, int], before: Stage, after: Stage) -> None:
        found = matches(before.subclusters, self.now.subclusters)
        for number, wanted in edit.subclusters.items():
            if wanted.cluster == before.tree.subclusters[number].cluster:
                continue
            if not (target := self._target(wanted.cluster, clusters, before, after)):
                self._lose(Arrange({}, {number: wanted}), before)
                continue
            cluster, name = target
            clusters[wanted.cluster] = cluster
            if new := self.now.tree.subclusters.get(found.get(number, 0)):
                made = {} if cluster in self.now.tree.names else {cluster: name}
                self._add(Arrange(made, {found[number]: Subcluster(cluster, new.name)}))
            else:  # it has no match, but it still has its offers
                self._move(np.flatnonzero(before.subclusters == number), cluster, name)
        for gone, kept in after.tree.joined.items():
            subclusters = self.now.tree.subclusters
            if found.get(gone) in subclusters and found.get(kept) in subclusters:
                self._add(Arrange({}, {found[gone]: subclusters[found[kept]]}))
            elif before.tree.subclusters[gone].name != before.tree.subclusters[kept].name:
                names = (before.tree.subclusters[number].name for number in (gone, kept))
                self.lost.append(f"merged {quoted_with_and(names)}")

    def _target(self, cluster: int, clusters: dict[int, int], before: Stage, after: Stage) -> tuple[int, str] | None:
        """The number and the name that an old edit's destination has now. One that the edit made is made again."""
        names = self.now.tree.names
        if clusters.get(cluster) in names:
            return clusters[cluster], names[clusters[cluster]]
        return None if cluster in before.tree.names else (max(names) + 1, self._freed(after.tree.names[cluster]))

    def _move(self, rows: np.ndarray, cluster: int, name: str) -> None:
        rows = rows[~np.isin(self.now.clusters[rows], (cluster, UNPLACED))]
        if len(rows):
            self._add(move_offers(self.now.tree, self.now.subclusters, self._evidence.points, rows, cluster, name))

    def _lose(self, edit: Edit, before: Stage) -> None:
        sentence = edit.sentence(before.tree)
        self.lost.append(sentence[0].lower() + sentence[1:])

    def _split(self, edit: Split, cluster: int, after: Stage) -> None:
        """Learn the old parts in the new space."""
        tree, order = self.now.tree, self._order
        rows = order[(self.now.clusters[order] == cluster) & np.isin(after.subclusters[order], list(edit.subclusters))]
        evidence, (olds, parts) = self._evidence[rows], np.unique(after.clusters[rows], return_inverse=True)
        numbers = np.append(cluster, max(tree.names) + np.arange(1, len(olds)))
        rule, names = None, {}
        if edit.rule:
            points = unit(evidence.points) if edit.rule.cosine else evidence.points
            rule = replace(nearest_of(centroids(points, parts, len(olds)), numbers), cosine=edit.rule.cosine)
            names = {int(new): self._freed(edit.names[old], cluster) for old, new in zip(olds, numbers, strict=True)}
        renumber = dict(zip(edit.subclusters, count(max(tree.subclusters) + 1)))
        subrule = fit_subrule(numbers[parts], renumbered(after.subclusters[rows], renumber), evidence)
        old_names = {new: edit.subclusters[old].name for old, new in renumber.items()}
        subclusters = {
            number: Subcluster(above, old_names[number])
            for number, above in zip(subrule.numbers.tolist(), subrule.clusters.tolist(), strict=True)
        }
        self._add(Split(cluster, rule, names, subrule, subclusters))

    def _rename(self, old: Partition, last: Stage) -> None:
        clusters = matches(last.clusters, self.now.clusters)
        for number, name in last.tree.names.items():
            if name in old.given_names and number in clusters:
                self._add(Rename(clusters[number], self._freed(name, clusters[number])))
            elif name in old.given_names:
                self.lost.append(f"the name “{name}”")
        arranged = [(edit, tree) for edit, tree in zip(old.edits, old.trees, strict=False) if isinstance(edit, Arrange)]
        given = {
            one.name
            for edit, tree in arranged
            for number, one in edit.subclusters.items()
            if one.name != tree.subclusters[number].name
        }
        found = matches(last.subclusters, self.now.subclusters)
        for number, one in last.tree.subclusters.items():
            if one.name in given and found.get(number) in self.now.tree.subclusters:
                cluster = self.now.tree.subclusters[found[number]].cluster
                self._add(Arrange({}, {found[number]: Subcluster(cluster, one.name)}))
            elif one.name in given:
                self.lost.append(f"the name “{one.name}”")

    def _freed(self, name: str, *owners: int) -> str:
        """The name, once any cluster but its `owners` has given it up for that of one of its sub-clusters."""
        tree = self.now.tree
        for cluster in [number for number, held in tree.names.items() if held == name and number not in owners]:
            others = [*tree.under(cluster).values(), *(f"{name} {number + 2}" for number in range(len(tree.names)))]
            self._add(Rename(cluster, next(other for other in others if other not in tree.names.values())))
        return name

    def _add(self, edit: Edit) -> None:
        self.partition = self.partition.edited(edit)
        *_, subclusters = self.partition.replay(self._fitted, self._evidence)
        self.now = Stage(self.partition.tree, subclusters)
