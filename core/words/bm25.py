"""The BM25 weights, shared by the search (rows are offers) and the word relations (rows are contexts)."""

import numpy as np
from scipy import sparse

from ..text.counts import with_values

K = 1.2  # how soon a repeated word stops adding weight
B = 0.75  # how much a long row is held back


def bm25(counts: sparse.csr_array, lengths: np.ndarray, mean_length: float) -> sparse.csr_array:
    """(k + 1) c / (c + k (1 - b + b |d| / avdl)), for each count c of each row d of length |d|."""
    damping = (K * (1 - B + B * lengths / (mean_length or 1))).astype(counts.dtype)
    return with_values(counts, (K + 1) * counts.data / (counts.data + np.repeat(damping, np.diff(counts.indptr))))
