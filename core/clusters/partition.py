"""The fitted clusters, and the recruiter's corrections to them, replayed in order on any offers."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from .rule import Rule


@dataclass(frozen=True, eq=False)
class Edit:
    """The offers of the `sources` clusters move to the clusters in `names`.

    With one name that is a renaming or a merger; with several, `rule` splits the offers between them.
    """

    summary: str
    sources: tuple[int, ...]
    names: dict[int, str]
    rule: Rule | None = None

    @property
    def moves_offers(self) -> bool:
        return len(self.sources) > 1 or self.rule is not None


@dataclass(frozen=True, eq=False)
class Partition:
    rule: Rule
    fitted_names: dict[int, str]
    edits: tuple[Edit, ...] = ()

    @cached_property
    def names(self) -> dict[int, str]:
        """The clusters as they stand, in order of number."""
        names = self.fitted_names
        for edit in self.edits:
            names = {number: name for number, name in names.items() if number not in edit.sources} | edit.names
        return dict(sorted(names.items()))

    @property
    def regrouped(self) -> bool:
        """Whether an edit moved offers, rather than only renaming."""
        return any(edit.moves_offers for edit in self.edits)

    def place(self, points: np.ndarray) -> np.ndarray:
        clusters = self.rule.place(points)
        for edit in self.edits:
            moved = np.isin(clusters, edit.sources)
            clusters[moved] = edit.rule.place(points[moved]) if edit.rule else next(iter(edit.names))
        return clusters
