"""The recommended space: several views of an offer, joined. Titles act as free labels, so none are needed."""

from dataclasses import dataclass, replace

import numpy as np
from scipy import linalg, sparse

from ..text.counts import Counts, unit_rows
from .factors import fit_ca
from .geometry import unit
from .svd import oriented, truncated_svd
from .weights import GLOBAL, weigh

TITLE_WEIGHT = 0.45


@dataclass(frozen=True, eq=False)
class JoinedSpace:
    term_weights: np.ndarray
    views: tuple[np.ndarray, ...]
    centre: np.ndarray
    axes: np.ndarray
    shares: np.ndarray

    @property
    def dimensions(self) -> int:
        return self.axes.shape[1]

    def head(self, dimensions: int) -> "JoinedSpace":
        return replace(self, axes=np.ascontiguousarray(self.axes[:, :dimensions]), shares=self.shares[:dimensions])

    def project(self, counts: Counts) -> np.ndarray:
        return (_joined(counts, self.term_weights, self.views) - self.centre) @ self.axes


def default_dimensions(clusters: int) -> int:
    return max(2 * clusters, 8)


def fit_recommended(counts: Counts, dimensions: int) -> JoinedSpace:
    term_weights = GLOBAL["entropy"](counts.total).astype(np.float32)
    lsa = truncated_svd(_blend(counts, term_weights), dimensions)[1].astype(np.float32)
    views = (lsa, fit_ca(counts.total, dimensions).axes)
    joined = _joined(counts, term_weights, views)
    centre = joined.mean(axis=0)
    _, values, axes = linalg.svd(joined - centre, full_matrices=False)
    shares = values**2 / max(np.sum(values**2), 1e-12)
    return JoinedSpace(term_weights, views, centre, oriented(axes.T), shares).head(dimensions)


def _blend(counts: Counts, term_weights: np.ndarray) -> sparse.csr_array:
    title, body = (unit_rows(weigh(part, "logarithm", term_weights)) for part in (counts.title, counts.body))
    return unit_rows(TITLE_WEIGHT * title + body)


def _joined(counts: Counts, term_weights: np.ndarray, views: tuple[np.ndarray, ...]) -> np.ndarray:
    return np.hstack([unit(_blend(counts, term_weights) @ views[0]), unit(counts.total @ views[1])])
