"""The BM25 weights, shared by the search (rows are offers) and the word relations (rows are contexts)."""

import numpy as np
from scipy import sparse

from ..text.counts import offers_holding, row_sums, with_values

K = 1.2  # how soon a repeated word stops adding weight
B = 0.75  # how much a long row is held back


def bm25(counts: sparse.csr_array, mean_length: float, k: float = K, b: float = B) -> sparse.csr_array:
    """(k + 1) c / (c + k (1 - b + b |d| / avdl)), for each count c of each row d."""
    damping = (k * (1 - b + b * row_sums(counts) / (mean_length or 1))).astype(counts.dtype)
    return with_values(counts, (k + 1) * counts.data / (counts.data + np.repeat(damping, np.diff(counts.indptr))))


def idf(counts: sparse.csr_array, rows: int) -> np.ndarray:
    """ln((M + 1) / df), over M rows."""
    return np.log((rows + 1) / np.maximum(offers_holding(counts), 1))
