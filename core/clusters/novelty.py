"""Tell the new offers that fit no cluster.

Any offer lands somewhere in a space of a few dimensions, so this looks at its words, unknown ones included.
"""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

from ..batches import in_batches
from ..space.geometry import membership, unit
from ..space.weights import GLOBAL, weigh
from ..text.counts import Counts, divide_rows, row_sums

CONTAMINATION = 0.02  # the threshold flags this share of the fitted offers: every file has a few odd ones
TINY = 1e-6


@dataclass(frozen=True, eq=False)
class NoveltyDetector:
    """Flags an offer whose words are less like any cluster's than those of nearly all the fitted offers."""

    term_weights: np.ndarray  # (terms,) inverse document frequencies
    profiles: np.ndarray  # (terms, clusters) each cluster's mean TF-IDF vector, of length 1
    threshold: float

    def fits_none(self, counts: Counts) -> np.ndarray:
        """Whether each offer is unlike every cluster."""

        def similarity(rows: slice) -> np.ndarray:
            batch = counts[rows]
            return _best_similarity(_tf_idf(batch, self.term_weights) @ self.profiles, batch)

        return np.concatenate(in_batches(similarity, len(counts))) < self.threshold


def fit_novelty_detector(counts: Counts, clusters: np.ndarray) -> NoveltyDetector:
    """Learn each cluster's words from the fitted offers, given the cluster of each."""
    idf = GLOBAL["idf"](counts.total).astype(np.float32)
    vectors = _tf_idf(counts, idf)
    numbers, groups = np.unique(clusters, return_inverse=True)
    sums = (membership(groups, len(numbers)) @ vectors).toarray()
    similarities = _best_similarity(_leave_one_out_cosines(vectors, sums, groups), counts)
    return NoveltyDetector(idf, np.ascontiguousarray(unit(sums).T), float(np.quantile(similarities, CONTAMINATION)))


def _leave_one_out_cosines(vectors: sparse.csr_array, sums: np.ndarray, groups: np.ndarray) -> np.ndarray:
    """(offers, clusters). An offer is taken out of its own cluster's sum, as a new offer would be."""
    products = vectors @ sums.T
    squared_lengths = np.tile((sums**2).sum(axis=1), (len(groups), 1))
    own_cluster = (np.arange(len(groups)), groups)
    own_squares = row_sums(vectors.power(2))
    squared_lengths[own_cluster] += own_squares - 2 * products[own_cluster]
    products[own_cluster] -= own_squares
    return products / np.sqrt(np.maximum(squared_lengths, TINY))


def _best_similarity(cosines: np.ndarray, counts: Counts) -> np.ndarray:
    """A cosine with a cluster grows as the root of an offer's length, which would make every short offer a stranger."""
    return cosines.max(axis=1) / np.sqrt(np.maximum(counts.sizes + counts.unknown, 1))


def _tf_idf(counts: Counts, idf: np.ndarray) -> sparse.csr_array:
    """Rows of length 1, in which each unknown term counts as one use of the rarest known one."""
    table = weigh(counts.total, "logarithm", idf)
    unknown_weight = np.log(2, dtype=np.float32) * idf.max()
    unknown_squares = counts.unknown.astype(np.float32) * unknown_weight**2
    return divide_rows(table, np.sqrt(row_sums(table.power(2)) + unknown_squares))
