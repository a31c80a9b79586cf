"""The paper's two decompositions: Latent Semantic Analysis and Correspondence Analysis."""

from dataclasses import dataclass, replace

import numpy as np
from scipy import sparse

from ..text.counts import Counts, divide_rows, row_sums, scale_columns
from .svd import truncated_svd
from .weights import GLOBAL, weigh


@dataclass(frozen=True, eq=False)
class FactorSpace:
    """A fitted LSA or CA: an offer's coordinates are its weighted counts times `axes`."""

    local: str  # the local weight, a key of `weights.LOCAL`
    term_weights: np.ndarray  # (terms,)
    axes: np.ndarray  # (terms, dimensions): V in LSA, the terms' standard coordinates in CA
    singular_values: np.ndarray
    total_inertia: float
    profiles: bool  # CA compares offers by their shares of terms, whatever their length

    @property
    def dimensions(self) -> int:
        """The number of axes."""
        return self.axes.shape[1]

    @property
    def shares(self) -> np.ndarray:
        """Each axis's share of the whole table's inertia."""
        return self.singular_values**2 / max(self.total_inertia, 1e-12)

    def head(self, dimensions: int) -> "FactorSpace":
        """The same space with only its first axes."""
        axes = np.ascontiguousarray(self.axes[:, :dimensions])
        return replace(self, axes=axes, singular_values=self.singular_values[:dimensions])

    def weighted(self, counts: Counts) -> sparse.csr_array:
        """The table that the axes apply to: weighted counts in LSA, row profiles in CA."""
        table = weigh(counts.total, self.local, self.term_weights)
        return divide_rows(table, row_sums(table)) if self.profiles else table

    def project(self, counts: Counts) -> np.ndarray:
        """Fold offers in, whether fitted or new. The result has shape (offers, dimensions)."""
        return self.weighted(counts) @ self.axes


def fit_lsa(counts: sparse.csr_array, dimensions: int, local: str, global_: str) -> FactorSpace:
    """Latent Semantic Analysis of an offers x terms table, with no centring, under a local and a global weight."""
    term_weights = GLOBAL[global_](counts)
    table = weigh(counts, local, term_weights)
    values, vectors = truncated_svd(table, dimensions)
    inertia = float(np.sum(table.data**2))
    return FactorSpace(local, term_weights.astype(np.float32), vectors.astype(np.float32), values, inertia, False)


def fit_ca(counts: sparse.csr_array, dimensions: int) -> FactorSpace:
    """Correspondence Analysis of a table of counts, which stays sparse. Rows get principal coordinates."""
    counts = counts.astype(np.float64)
    rows, columns = row_sums(counts), counts.sum(axis=0)
    total = rows.sum()
    column_scale = np.divide(1, np.sqrt(columns), out=np.zeros_like(columns), where=columns > 0)
    scaled = divide_rows(scale_columns(counts, column_scale), np.sqrt(rows))
    # The trivial axis is subtracted, not dropped: its value, 1, repeats when the table splits into blocks.
    row_masses, column_masses = rows / total, columns / total
    values, vectors = truncated_svd(scaled, dimensions, minus=(np.sqrt(row_masses), np.sqrt(column_masses)))
    standard = (vectors * (np.sqrt(total) * column_scale)[:, None]).astype(np.float32)
    inertia = float(np.sum(scaled.data**2) - 1)
    return FactorSpace("frequency", np.ones(len(columns), np.float32), standard, values, inertia, True)
