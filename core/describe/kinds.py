"""What a trend or a comparison is about: the groups of a grouping, or the skills, as one table of marks."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

from ..analysis import Analysis
from .grouping import NO_GROUP, group_by
from .skills import offer_skills

SKILL = "skill"


@dataclass(frozen=True, eq=False)
class Kinds:
    """An offer is in one group at most, but may ask for many skills."""

    names: tuple[str, ...]
    numbers: tuple[int, ...]  # of clusters and sub-clusters
    marks: sparse.csr_array  # (offers, kinds), 1 where the offer is of that kind
    counted: np.ndarray  # (offers,) those that a share is a share of: in scope and, for a grouping, in some group

    def rows(self, name: str) -> np.ndarray:
        """The rows in scope that are of one kind."""
        rows = self.marks[:, [self.names.index(name)]].nonzero()[0]
        return rows[self.counted[rows]]


def kinds_of(analysis: Analysis, of: str) -> Kinds:
    """The skills, for "skill", or else the groups of `group_by(analysis, of)`."""
    if of == SKILL:
        skills = offer_skills(analysis)
        return Kinds(tuple(skills.names), (), sparse.csr_array(skills.matrix, dtype=np.int64), analysis.in_scope)
    grouping = group_by(analysis, of)
    marks = grouping.membership(np.ones(len(analysis.offers), np.int64)).T.tocsr()
    return Kinds(grouping.names, grouping.numbers, marks, grouping.codes != NO_GROUP)
