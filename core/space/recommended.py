"""The recommended space: five views of an offer, joined. It needs no labels. docs/recommended.md describes it.

Four views come from the file's own words: LSA, correspondence analysis, and the two of `titles`. The fifth, of
`families`, comes from the catalogue. Each is a linear map of one offer's counts, scaled to length 1.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from operator import call
from typing import Any, NamedTuple

import numpy as np
from scipy import linalg, sparse

from ..batches import in_threads
from ..text.counts import Counts, unit_rows
from .factors import fit_ca
from .families import FamilyView, fit_family_view
from .geometry import centroids, unit
from .svd import oriented, truncated_svd
from .titles import fit_title_views
from .weights import GLOBAL, tf_idf_vectors

TITLE_WEIGHT = 0.3  # in the LSA view, against 1 for the description; a heavier title clusters by grade
VIEW_WEIGHTS = (1.0, 0.8, 1.2, 0.8)  # LSA, CA, expected title, title
FAMILY_GUIDANCE = 0.5  # the share of its weight that the family view has in what the title views learn from
LEAST_TERM_WEIGHT = 0.01  # so that a term of every offer still counts in an offer that has no other
USUAL_DIMENSIONS, MOST_DIMENSIONS = 40, 100  # two for each cluster, and one space serves any number up to 20
LEAST_VIEW_AXES = 20  # a view has half as many axes as the space, but these at least
NEGLIGIBLE_SPREAD = 1e-8  # the variance that rounding alone gives an axis


class ViewTables(NamedTuple):
    """What each of the file's own views reads, in their order."""

    blend: sparse.csr_array
    counts: sparse.csr_array
    body: sparse.csr_array
    title: sparse.csr_array


@dataclass(frozen=True, eq=False)
class JoinedSpace:
    """It holds all its parameters, so it places offers alike whatever becomes of the catalogue."""

    term_weights: np.ndarray  # (terms,)
    views: tuple[np.ndarray, ...]  # each (terms, its axes)
    centre: np.ndarray  # (all the views' axes,)
    axes: np.ndarray  # (all the views' axes, dimensions)
    shares: np.ndarray  # each dimension's share of the inertia of the whole table of weighted terms
    title_weight: float
    view_weights: tuple[float, ...]
    families: FamilyView | None

    @property
    def dimensions(self) -> int:
        """The number of axes."""
        return self.axes.shape[1]

    def head(self, dimensions: int) -> "JoinedSpace":
        """The same space with only its first axes."""
        return replace(self, axes=np.ascontiguousarray(self.axes[:, :dimensions]), shares=self.shares[:dimensions])

    def project(self, counts: Counts) -> np.ndarray:
        """The coordinates of any offers, of shape (offers, dimensions). Each depends on that offer alone."""
        tables = view_tables(counts, self.term_weights, self.title_weight)
        own = _own_views(tables, self.views, self.view_weights)
        joined = np.hstack([own, _family_view(self.families, counts, tables)])
        return (joined - self.centre) @ self.axes


def default_dimensions(clusters: int) -> int:
    """The number of dimensions that suits so many clusters."""
    return min(max(2 * clusters, USUAL_DIMENSIONS), MOST_DIMENSIONS)


def fit_recommended(counts: Counts, dimensions: int) -> JoinedSpace:
    """Fit the views to these offers, and keep the first principal axes of them all."""
    view_axes = max(dimensions // 2, LEAST_VIEW_AXES)
    # The square root tempers entropy's taste for rare words, which often name an employer or a place.
    term_weights = np.sqrt(np.maximum(GLOBAL["entropy"](counts.total), LEAST_TERM_WEIGHT)).astype(np.float32)
    tables = view_tables(counts, term_weights, TITLE_WEIGHT)
    fits: tuple[Callable[[], Any], ...] = (
        partial(fit_family_view, counts, tables.blend),
        partial(truncated_svd, tables.blend, view_axes),
        partial(fit_ca, tables.counts, view_axes),
    )
    families, (_, lsa_axes), ca = in_threads(call, fits)
    factor_views = (lsa_axes.astype(np.float32), ca.axes)
    leanings = _family_view(families, counts, tables)
    # Without the catalogue nothing ties two languages together, and the gap between them is better kept.
    languages = counts.words.language_codes if families and counts.words else np.zeros(len(counts), int)

    _, _, rough = _principal_axes(_own_views(tables, factor_views, VIEW_WEIGHTS), FAMILY_GUIDANCE * leanings, languages)
    views = (*factor_views, *fit_title_views(tables.title, tables.body, unit(rough[:, :view_axes])))
    centre, axes, points = _principal_axes(_own_views(tables, views, VIEW_WEIGHTS), leanings, languages)
    shares = _shares_of_inertia(tables.blend, points[:, :dimensions])
    return JoinedSpace(term_weights, views, centre, axes, shares, TITLE_WEIGHT, VIEW_WEIGHTS, families).head(dimensions)


def view_tables(counts: Counts, term_weights: np.ndarray, title_weight: float) -> ViewTables:
    """The offers' weighted terms: the title and the body apart, and blended."""
    title, body = (tf_idf_vectors(part, term_weights) for part in (counts.title, counts.body))
    return ViewTables(unit_rows(title_weight * title + body), counts.total, body, title)


def _own_views(tables: ViewTables, views: tuple[np.ndarray, ...], weights: tuple[float, ...]) -> np.ndarray:
    """The offers in as many of the file's own views as are given, side by side."""
    return np.hstack([weight * unit(table @ view) for table, view, weight in zip(tables, views, weights, strict=False)])


def _family_view(families: FamilyView | None, counts: Counts, tables: ViewTables) -> np.ndarray:
    if families is None:
        return np.empty((len(counts), 0), np.float32)
    return families.weight * families.project(counts, tables.blend)


def _principal_axes(
    own: np.ndarray, leanings: np.ndarray, languages: np.ndarray
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The centre of the joined views, their axes, and the offers on those. Identical offers get one null axis.

    The axes are blind to the directions in which the file's own views tell one language from another.
    """
    joined = np.hstack([own, leanings])
    centre = joined.mean(axis=0, dtype=np.float64)
    centred = joined - centre
    gaps = np.pad(_language_gaps(own, languages), ((0, leanings.shape[1]), (0, 0)))
    centred -= centred @ gaps @ gaps.T
    spreads, axes = np.linalg.eigh(centred.T @ centred / len(joined))
    real = np.flatnonzero(spreads > NEGLIGIBLE_SPREAD)[::-1]
    axes = oriented(axes[:, real]) if len(real) else np.zeros((len(centre), 1))
    return centre.astype(np.float32), axes.astype(np.float32), (centred @ axes).astype(np.float32)


def _language_gaps(points: np.ndarray, languages: np.ndarray) -> np.ndarray:
    """Orthonormal columns that span the differences between the languages' mean points."""
    present, groups = np.unique(languages, return_inverse=True)
    means = centroids(points, groups, len(present)).astype(np.float64)
    return linalg.orth((means[1:] - means[0]).T)


def _shares_of_inertia(table: sparse.csr_array, points: np.ndarray) -> np.ndarray:
    """How much of the centred table each axis accounts for, which is what a share means in LSA and CA too.

    A share of the joined views' own variance would be far larger, and would grow as the views were given fewer axes.
    """
    table = table.astype(np.float64)
    inertia = np.sum(table.data**2) - np.sum(table.sum(axis=0) ** 2) / table.shape[0]
    explained = ((table.T @ unit(points.T).T) ** 2).sum(axis=0)
    return explained / max(inertia, NEGLIGIBLE_SPREAD)
