"""Probabilistic latent semantic analysis, fitted by EM on the non-zero counts.

A word of an offer comes from the background with a fixed probability, and otherwise from one of the offer's topics:
p(w | d) = BACKGROUND p(w) + (1 - BACKGROUND) sum_j coverage[d, j] words[j, w].
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from scipy import sparse

from ..batches import in_threads
from ..clusters.kmeans import kmeans
from ..space.geometry import membership, unit
from ..space.svd import truncated_svd
from ..space.weights import GLOBAL, tf_idf_vectors
from ..text.counts import with_values

BACKGROUND = 0.5  # the share of the words that no topic need explain, which keeps common words out of the topics
MAX_STEPS = 300  # a bound on the time of a fit that converges slowly
TOLERANCE = 2e-5  # the gain in log-likelihood per word under which EM has converged
# Raising each update to this power (over-relaxation) halves the steps that bring a share close to its limit.
# From 2 upwards the shares may swing back and forth.
FOLD_POWER, FOLD_STEPS = 1.8, 13
LENGTH_STEP = 16  # offers are padded to a multiple of this many terms
FOLD_CELLS = 200_000  # probabilities at a time, which keeps them in the processor's cache
BLOCK = 4096  # cells at a time, which keeps the products in the processor's cache


@dataclass(frozen=True, eq=False)
class Plsa:
    """Fitted topics."""

    words: np.ndarray  # (topics, terms); rows sum to 1
    background: np.ndarray  # (terms,) sums to 1
    likelihood: np.ndarray  # (steps,) the mean log-probability of a word, before each step

    @property
    def converged(self) -> bool:
        """Whether EM stopped before it ran out of steps."""
        return len(self.likelihood) < MAX_STEPS

    def coverage(self, counts: sparse.csr_array) -> np.ndarray:
        """(offers, topics): the shares that best explain each offer, the topics being fixed. Rows sum to 1."""
        topical = ((1 - BACKGROUND) * self.words.T).astype(np.float32, order="C")
        background = (BACKGROUND * self.background).astype(np.float32)
        # Offers of about one length are padded to it, so that each step is a product of small dense arrays.
        lengths = np.ceil(np.diff(counts.indptr) / LENGTH_STEP).astype(int) * LENGTH_STEP
        groups = []
        for length in np.unique(lengths[lengths > 0]):
            rows = np.flatnonzero(lengths == length)
            groups += np.array_split(rows, min(len(rows), 1 + len(rows) * length * len(self.words) // FOLD_CELLS))

        shares = np.ones((counts.shape[0], len(self.words)))

        def fold(rows: np.ndarray) -> None:
            cells = counts.indptr[rows, None] + np.arange(lengths[rows[0]])
            is_cell = cells < counts.indptr[rows + 1, None]
            terms, values = counts.indices.take(cells, mode="clip"), counts.data.take(cells, mode="clip") * is_cell
            shares[rows] = _fold_in(values.astype(np.float32), topical.take(terms, axis=0), background.take(terms))

        in_threads(fold, groups)
        return _normalised(shares, axis=1)


def _fold_in(counts: np.ndarray, topical: np.ndarray, background: np.ndarray) -> np.ndarray:
    """EM on the shares alone, given (offers, cells) counts and each cell's (offers, cells, topics) probabilities."""
    topical = np.ascontiguousarray(topical.transpose(0, 2, 1))
    shares = np.full(topical.shape[:2], 1 / topical.shape[1], np.float32)
    for _ in range(FOLD_STEPS):
        ratios = counts / (background + np.vecmat(shares, topical))
        shares = _normalised(shares * np.matvec(topical, ratios) ** FOLD_POWER, axis=1)
    return shares


def fit_plsa(counts: sparse.csr_array, topics: int, on_step: Callable[[int], None] = lambda step: None) -> Plsa:
    """Fit that many topics to offers x terms counts. The same counts always give the same topics."""
    counts = counts.astype(np.float64)
    background = _normalised(counts.sum(axis=0), axis=0)
    words, shares = _starting_topics(counts, topics, background), np.full((counts.shape[0], topics), 1 / topics)
    likelihood: list[float] = []
    for step in range(MAX_STEPS):
        on_step(step)
        probabilities = _probabilities(counts, shares, words, background)
        likelihood.append(np.average(np.log(probabilities), weights=counts.data))
        if step and likelihood[-1] - likelihood[-2] < TOLERANCE:
            break
        # The E and M steps in one: the posterior of each cell over the topics is never stored.
        ratios = with_values(counts, counts.data / probabilities)
        shares, words = _normalised(shares * (ratios @ words), axis=1), _normalised(words * (ratios.T @ shares), axis=0)
    return Plsa(words.T, background, np.array(likelihood))


def _starting_topics(counts: sparse.csr_array, topics: int, background: np.ndarray) -> np.ndarray:
    """(terms, topics): the words of rough clusters. From a random start, EM often stops with two topics mixed."""
    table = tf_idf_vectors(counts, GLOBAL["idf"](counts))
    points = unit(table @ truncated_svd(table, 2 * topics)[1])
    groups = (points @ unit(kmeans(points, topics, restarts=5)).T).argmax(axis=1)
    return (_normalised((membership(groups, topics) @ counts).toarray().T, axis=0) + background[:, None]) / 2


def _probabilities(
    counts: sparse.csr_array, shares: np.ndarray, words: np.ndarray, background: np.ndarray
) -> np.ndarray:
    """p(w | d) for each non-zero cell."""
    rows, topical = np.repeat(np.arange(len(shares)), np.diff(counts.indptr)), np.empty(counts.nnz, words.dtype)
    for start in range(0, counts.nnz, BLOCK):
        cells = slice(start, start + BLOCK)
        np.einsum("ij,ij->i", shares.take(rows[cells], 0), words.take(counts.indices[cells], 0), out=topical[cells])
    return (BACKGROUND * background).astype(words.dtype).take(counts.indices) + (1 - BACKGROUND) * topical


def _normalised(weights: np.ndarray, axis: int) -> np.ndarray:
    """Distributions along an axis; uniform where there is no weight. The floor also averts slow subnormal numbers."""
    weights = np.maximum(weights, 1e-15)
    return weights / weights.sum(axis=axis, keepdims=True)
