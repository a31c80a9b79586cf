"""The recommended space of a version 1 file, so that its clusters keep their meaning. No new one is ever fitted."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

from ..text.counts import Counts, unit_rows
from .geometry import unit
from .weights import weigh


@dataclass(frozen=True, eq=False)
class InheritedSpace:
    """Four views of an offer, joined, and a correction for the way that words have come to be read since."""

    term_weights: np.ndarray  # (terms,)
    title_weight: float  # in the first view, against 1 for the description
    views: tuple[np.ndarray, ...]  # each (terms, its axes)
    view_weights: tuple[float, ...]
    centre: np.ndarray  # (all the views' axes,)
    axes: np.ndarray  # (all the views' axes, dimensions)
    shares: np.ndarray  # each dimension's share of the joined views' variance
    correction: np.ndarray  # (terms, dimensions)

    @property
    def dimensions(self) -> int:
        return self.axes.shape[1]

    def weighted(self, counts: Counts) -> sparse.csr_array:
        """The table that the correction reads."""
        return unit_rows(weigh(counts.total, "logarithm", self.term_weights))

    def project(self, counts: Counts) -> np.ndarray:
        title, body = (unit_rows(weigh(part, "logarithm", self.term_weights)) for part in (counts.title, counts.body))
        tables = (unit_rows(self.title_weight * title + body), counts.total, body, title)
        views = zip(self.view_weights, tables, self.views, strict=True)
        joined = np.hstack([weight * unit(table @ view) for weight, table, view in views])
        return (joined - self.centre) @ self.axes + self.weighted(counts) @ self.correction
