"""The recommended space of an older saved analysis, corrected for the way that words have come to be read since."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

from ..text.counts import Counts, unit_rows
from .recommended import JoinedSpace
from .weights import weigh


@dataclass(frozen=True, eq=False, kw_only=True)
class CorrectedSpace(JoinedSpace):
    correction: np.ndarray  # (terms, dimensions)

    def weighted(self, counts: Counts) -> sparse.csr_array:
        """The table that the correction reads."""
        return unit_rows(weigh(counts.total, "logarithm", self.term_weights))

    def project(self, counts: Counts) -> np.ndarray:
        return super().project(counts) + self.weighted(counts) @ self.correction
