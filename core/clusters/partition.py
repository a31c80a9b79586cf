"""The fitted clusters and sub-clusters, and the user's corrections to them, replayed in order on any offers."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import accumulate

import numpy as np

from .edits import Arrange, Edit, Merge, MoveOffers, Rename, Split
from .rule import Rule
from .subrule import Evidence, Subrule, undivided
from .tree import Subcluster, Tree, renumbered


@dataclass(frozen=True, eq=False)
class Partition:
    """Two levels of groups. With no `subrule`, each cluster is its own one sub-cluster."""

    rule: Rule
    fitted_names: dict[int, str]
    subrule: Subrule | None = None
    fitted_subclusters: dict[int, Subcluster] = field(default_factory=dict)
    edits: tuple[Edit, ...] = ()

    @cached_property
    def trees(self) -> list[Tree]:
        """The tree as it was fitted, then after each edit."""
        whole = {number: Subcluster(number, name) for number, name in self.fitted_names.items()}
        fitted = Tree({}, {}).changed(self.fitted_names, self.fitted_subclusters or whole)
        return list(accumulate(self.edits, lambda tree, edit: edit.apply(tree), initial=fitted))

    @property
    def tree(self) -> Tree:
        """The tree as it stands."""
        return self.trees[-1]

    @property
    def names(self) -> dict[int, str]:
        """The clusters as they stand, in order of number."""
        return self.tree.names

    @property
    def regrouped(self) -> set[int]:
        """The clusters that gained or lost offers by an edit."""
        return {number for edit, tree in zip(self.edits, self.trees, strict=False) for number in edit.regrouped(tree)}

    @property
    def given_names(self) -> set[str]:
        """The names that the user gave to clusters."""
        renamed = {edit.name for edit in self.edits if isinstance(edit, Rename)}
        return renamed.union(*(edit.names.values() for edit in self.edits if isinstance(edit, Arrange)))

    @property
    def sentences(self) -> list[str]:
        """Each edit in a sentence."""
        return [edit.sentence(tree) for edit, tree in zip(self.edits, self.trees, strict=False)]

    @property
    def last_edit(self) -> str:
        """The last edit, in a sentence."""
        return self.edits[-1].sentence(self.trees[-2])

    def edited(self, edit: Edit) -> "Partition":
        """The partition with one more edit."""
        return replace(self, edits=(*self.edits, edit))

    def with_regrouping(self, sources: tuple[int, ...], names: dict[int, str], rule: Rule | None) -> "Partition":
        """Apply an edit of the top level alone: the `sources` clusters become those in `names`, split by any `rule`."""
        if rule is None:
            (name,) = names.values()
            return self.edited(Merge(sources, name) if len(sources) > 1 else Rename(sources[0], name))
        numbers = {cluster: number for number, cluster in enumerate(names, max(self.tree.subclusters) + 1)}
        subclusters = {numbers[cluster]: Subcluster(cluster, name) for cluster, name in names.items()}
        return self.edited(Split(sources[0], rule, names, undivided(numbers), subclusters))

    def with_rows(self, rows: np.ndarray) -> "Partition":
        """The partition for a table in which each row of the analysed one is at `rows`, or gone if that is -1."""
        edits = list(self.edits)
        for index, edit in enumerate(edits):
            if isinstance(edit, MoveOffers):
                edits[index] = replace(edit, rows=rows[edit.rows])
        return replace(self, edits=tuple(edits))

    def place_as_fitted(self, evidence: Evidence) -> np.ndarray:
        """Each offer's sub-cluster before any edit."""
        clusters = self.rule.place(evidence.points)
        return self.subrule.place(clusters, evidence) if self.subrule else clusters

    def place(self, evidence: Evidence) -> np.ndarray:
        """The sub-cluster of each of some new offers. `tree.clusters_of` gives their clusters."""
        *_, subclusters = self.replay(self.place_as_fitted(evidence), evidence, analysed=False)
        return subclusters

    def replay(self, subclusters: np.ndarray, evidence: Evidence, analysed: bool = True) -> Iterator[np.ndarray]:
        """The offers' sub-clusters as fitted, then after each edit. Offers moved by hand are `analysed` ones."""
        yield subclusters
        for edit, before, after in zip(self.edits, self.trees, self.trees[1:], strict=False):
            if isinstance(edit, Split):
                rows = np.flatnonzero(before.clusters_of(subclusters) == edit.cluster)
                subclusters = subclusters.copy()
                subclusters[rows] = edit.place(evidence[rows])
            elif isinstance(edit, MoveOffers) and analysed:
                present = edit.rows >= 0
                subclusters = subclusters.copy()
                subclusters[edit.rows[present]] = edit.targets[present]
            subclusters = renumbered(subclusters, after.joined)
            yield subclusters
