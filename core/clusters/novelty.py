"""Tell the new offers that fit no cluster.

Any offer lands somewhere in a space of a few dimensions, so this looks at its words, unknown ones included.
"""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

from ..batches import in_batches
from ..space.geometry import membership, unit
from ..space.weights import GLOBAL, weigh
from ..text.counts import Counts, divide_rows, row_sums, with_values

FLAGGED_SHARE = 0.02  # of the fitted offers themselves


@dataclass(frozen=True, eq=False)
class Familiarity:
    term_weights: np.ndarray  # (terms,)
    profiles: np.ndarray  # (terms, clusters), of length 1
    threshold: float

    def fits_none(self, counts: Counts) -> np.ndarray:
        def likeness(rows: slice) -> np.ndarray:
            batch = counts[rows]
            return _likeness(_directions(batch, self.term_weights) @ self.profiles, batch)

        return np.concatenate(in_batches(likeness, len(counts))) < self.threshold


def fit_familiarity(counts: Counts, clusters: np.ndarray) -> Familiarity:
    weights = GLOBAL["idf"](counts.total).astype(np.float32)
    directions = _directions(counts, weights)
    groups = np.unique(clusters, return_inverse=True)[1]
    sums = (membership(groups, groups.max() + 1) @ directions).toarray()
    # A fitted offer is compared with its cluster less itself, as a new offer would be.
    dots, lengths = directions @ sums.T, np.tile((sums**2).sum(axis=1), (len(groups), 1))
    own, itself = (np.arange(len(groups)), groups), row_sums(with_values(directions, directions.data**2))
    lengths[own] += itself - 2 * dots[own]
    dots[own] -= itself
    likeness = _likeness(dots / np.sqrt(np.maximum(lengths, 1e-6)), counts)
    return Familiarity(weights, np.ascontiguousarray(unit(sums).T), float(np.quantile(likeness, FLAGGED_SHARE)))


def _likeness(cosines: np.ndarray, counts: Counts) -> np.ndarray:
    """A cosine with a cluster grows as the root of an offer's length, which would make every short offer a stranger."""
    return cosines.max(axis=1) / np.sqrt(np.maximum(counts.sizes + counts.unknown, 1))


def _directions(counts: Counts, term_weights: np.ndarray) -> sparse.csr_array:
    table = weigh(counts.total, "logarithm", term_weights)
    unknown = counts.unknown.astype(np.float32) * (np.log(2, dtype=np.float32) * term_weights.max()) ** 2
    return divide_rows(table, np.sqrt(row_sums(with_values(table, table.data**2)) + unknown))
