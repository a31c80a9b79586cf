"""The recommended space of an older saved analysis, corrected for the way that words have come to be read since."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

from ..text.counts import Counts
from .recommended import JoinedSpace
from .weights import tf_idf_vectors


@dataclass(frozen=True, eq=False, kw_only=True)
class CorrectedSpace(JoinedSpace):
    """A joined space, plus a linear correction that brings offers back to their saved coordinates."""

    correction: np.ndarray  # (terms, dimensions)

    def weighted(self, counts: Counts) -> sparse.csr_array:
        """The table that the correction reads."""
        return tf_idf_vectors(counts.total, self.term_weights)

    def project(self, counts: Counts) -> np.ndarray:
        """As `JoinedSpace.project`, with the correction added."""
        return super().project(counts) + self.weighted(counts) @ self.correction
