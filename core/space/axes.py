"""Aids to reading an axis: where offers and terms sit on it, how much each makes it, and how well it shows each."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

from ..text.counts import Counts, document_frequency, row_sums, with_values
from .factors import FactorSpace
from .methods import Space

TINY = 1e-12


@dataclass(frozen=True, eq=False)
class Cloud:
    """Weighted points on a space's axes: its offers, or its terms."""

    coordinates: np.ndarray  # (points, dimensions)
    masses: np.ndarray  # (points,)
    squared_distances: np.ndarray  # (points,) to the origin, over all axes, kept or not

    def contributions(self, axis: int) -> np.ndarray:
        """Each point's share of the inertia of an axis, numbered from 0."""
        inertia = self.masses * self.coordinates[:, axis] ** 2
        return inertia / max(inertia.sum(), TINY)

    def squared_cosines(self, axis: int) -> np.ndarray:
        """The share of each point's squared distance to the origin that the axis shows."""
        return np.minimum(self.coordinates[:, axis] ** 2 / np.maximum(self.squared_distances, TINY), 1)

    def end(self, axis: int, sign: int, count: int) -> np.ndarray:
        """The points that contribute most to one side of the axis."""
        side = np.flatnonzero(sign * self.coordinates[:, axis] > 0)
        return side[np.argsort(-self.contributions(axis)[side], kind="stable")[:count]]


def clouds(space: Space, counts: Counts) -> tuple[Cloud, Cloud]:
    """The offers that the space was fitted on, then its terms."""
    points, masses = space.project(counts).astype(np.float64), _offer_masses(space, counts)
    if not isinstance(space, FactorSpace):
        # A joined space has no terms of its own: each sits at the mean of the offers that hold it.
        table = counts.total
        holding = document_frequency(table)
        means = with_values(table, np.ones(table.nnz)).T @ points / np.maximum(holding, 1)[:, None]
        return Cloud(points, masses, (points**2).sum(axis=1)), Cloud(means, holding, (means**2).sum(axis=1))

    table = space.weighted(counts).astype(np.float64)
    squares: sparse.csr_array = with_values(table, table.data**2)
    terms = space.axes * space.singular_values
    if not space.profiles:
        return Cloud(points, masses, row_sums(squares)), Cloud(terms, np.ones(len(terms)), squares.T @ masses)
    # Chi-squared distances to the mean profile, expanded so that the table stays sparse.
    term_masses = table.T @ masses
    inverse = np.where(term_masses > 0, 1 / np.maximum(term_masses, TINY), 0)
    return Cloud(points, masses, squares @ inverse - 1), Cloud(terms, term_masses, squares.T @ masses * inverse**2 - 1)


def opening_axes(space: Space) -> tuple[int, int]:
    """LSA's first axis is mostly an offer's length, so its map opens on the next two."""
    first = int(isinstance(space, FactorSpace) and not space.profiles and space.dimensions > 2)
    return first, min(first + 1, space.dimensions - 1)


def _offer_masses(space: Space, counts: Counts) -> np.ndarray:
    """In CA an offer weighs its share of all the words; elsewhere every offer weighs 1."""
    if not (isinstance(space, FactorSpace) and space.profiles):
        return np.ones(len(counts))
    lengths = (row_sums(counts.title) + row_sums(counts.body)).astype(np.float64)
    return lengths / lengths.sum()
