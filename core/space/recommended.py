"""The recommended space: four views of an offer, joined. Titles act as free labels, so none are needed.

The views are LSA, correspondence analysis, the title that the description calls for, and the title itself,
read through the descriptions that go with its words. Each is a linear map of the offer's terms.
"""

from dataclasses import dataclass, replace
from operator import call

import numpy as np
from scipy import sparse

from ..batches import in_threads
from ..text.counts import Counts, document_frequency, unit_rows
from .factors import fit_ca
from .geometry import unit
from .svd import oriented, truncated_svd
from .weights import GLOBAL, weigh

TITLE_WEIGHT = 0.3  # in the LSA view, against 1 for the description
VIEW_WEIGHTS = (1.0, 0.8, 1.2, 0.8)
RIDGE_PENALTY, RIDGE_STEPS = 10, 3
LEAST_RELIABILITY = 0.002  # so that a title made of rare or vague words still counts
NEGLIGIBLE_SPREAD = 1e-8  # the variance that rounding alone gives an axis


@dataclass(frozen=True, eq=False)
class JoinedSpace:
    term_weights: np.ndarray  # (terms,)
    views: tuple[np.ndarray, ...]  # each (terms, its axes)
    centre: np.ndarray  # (all the views' axes,)
    axes: np.ndarray  # (all the views' axes, dimensions)
    shares: np.ndarray  # each dimension's share of the joined views' variance

    @property
    def dimensions(self) -> int:
        return self.axes.shape[1]

    def head(self, dimensions: int) -> "JoinedSpace":
        return replace(self, axes=np.ascontiguousarray(self.axes[:, :dimensions]), shares=self.shares[:dimensions])

    def project(self, counts: Counts) -> np.ndarray:
        return (_joined(_tables(counts, self.term_weights), self.views) - self.centre) @ self.axes


def default_dimensions(clusters: int) -> int:
    return min(max(2 * clusters, 8), 100)


def fit_recommended(counts: Counts, dimensions: int) -> JoinedSpace:
    # The square root tempers entropy's taste for rare words, which often name an employer or a place.
    term_weights = np.sqrt(np.maximum(GLOBAL["entropy"](counts.total), 0.01)).astype(np.float32)
    tables = blend, total, body, title = _tables(counts, term_weights)
    fits = (lambda: truncated_svd(blend, dimensions)[1].astype(np.float32), lambda: fit_ca(total, dimensions).axes)
    factors = tuple(in_threads(call, fits))
    first = _joined(tables, factors)
    centre, axes, _ = _principal_axes(first)
    views = (*factors, *_title_views(title, body, unit((first - centre) @ axes[:, :dimensions])))
    return JoinedSpace(term_weights, views, *_principal_axes(_joined(tables, views))).head(dimensions)


def _tables(counts: Counts, term_weights: np.ndarray) -> tuple[sparse.csr_array, ...]:
    """What each view reads."""
    title, body = (unit_rows(weigh(part, "logarithm", term_weights)) for part in (counts.title, counts.body))
    return unit_rows(TITLE_WEIGHT * title + body), counts.total, body, title


def _joined(tables: tuple[sparse.csr_array, ...], views: tuple[np.ndarray, ...]) -> np.ndarray:
    weighted = zip(VIEW_WEIGHTS, tables, views, strict=False)
    return np.hstack([weight * unit(table @ view) for weight, table, view in weighted])


def _principal_axes(points: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The centre, the axes and their shares. Identical points get one null axis."""
    centre = points.mean(axis=0, dtype=np.float64)
    centred = points - centre
    spreads, axes = np.linalg.eigh(centred.T @ centred / len(points))
    real = np.flatnonzero(spreads > NEGLIGIBLE_SPREAD)[::-1]
    if not len(real):
        return centre.astype(np.float32), np.zeros((len(centre), 1), np.float32), np.zeros(1)
    return centre.astype(np.float32), oriented(axes[:, real]).astype(np.float32), spreads[real] / spreads.sum()


def _title_views(title: sparse.csr_array, body: sparse.csr_array, points: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The maps of the description and of the title, which keep only what the two have in common.

    An employer's style is in the description alone, and a grade such as "senior" in the title alone.
    """
    meanings = _term_means(title, points)
    reliability = _reliability(title, unit(body @ _ridge(body, unit(title @ meanings))))[:, None]
    of_body = _ridge(body, unit(title @ (reliability * meanings)))
    return of_body, reliability * _term_means(title, unit(body @ of_body))


def _term_means(table: sparse.csr_array, points: np.ndarray) -> np.ndarray:
    """(terms, axes): the mean point of the offers that hold each term."""
    return table.T @ points / np.maximum(table.sum(axis=0), 1e-6)[:, None]


def _reliability(table: sparse.csr_array, directions: np.ndarray) -> np.ndarray:
    """For each term, the mean cosine between two different offers that hold it, shrunk when they are few."""
    holds, count = table.sign(), document_frequency(table)
    pairs = ((holds.T @ directions) ** 2).sum(axis=1) - holds.T @ (directions**2).sum(axis=1)
    return (np.maximum(pairs, 0) / np.maximum(count * (count + 2.0), 1) + LEAST_RELIABILITY).astype(np.float32)


def _ridge(table: sparse.csr_array, targets: np.ndarray) -> np.ndarray:
    """Ridge regression by conjugate gradients, all targets at once. Stopping early shrinks it further."""
    residual = table.T @ (targets - targets.mean(axis=0))
    solution, direction, error = np.zeros_like(residual), residual, (residual**2).sum(axis=0)
    for _ in range(RIDGE_STEPS):
        image = table.T @ (table @ direction) + RIDGE_PENALTY * direction
        step = error / np.maximum((direction * image).sum(axis=0), 1e-12)
        solution, residual = solution + step * direction, residual - step * image
        error, before = (residual**2).sum(axis=0), error
        direction = residual + error / np.maximum(before, 1e-12) * direction
    return solution
