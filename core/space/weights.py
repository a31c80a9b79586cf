"""A cell's weight is local(count) x global(term)."""

from collections.abc import Callable

import numpy as np
from scipy import sparse

from ..text.counts import document_frequency, idf, unit_rows, with_values


def _by_term(counts: sparse.csr_array, values: np.ndarray) -> np.ndarray:
    return np.bincount(counts.indices, values, minlength=counts.shape[1])


def _normalisation(counts: sparse.csr_array) -> np.ndarray:
    return 1 / np.sqrt(np.maximum(_by_term(counts, counts.data**2), 1))


def _idf(counts: sparse.csr_array) -> np.ndarray:
    return idf(document_frequency(counts), counts.shape[0])


def _entropy(counts: sparse.csr_array) -> np.ndarray:
    p = counts.data / _by_term(counts, counts.data)[counts.indices]
    return 1 + _by_term(counts, p * np.log(p)) / np.log(max(counts.shape[0], 2))


LOCAL: dict[str, Callable[[np.ndarray], np.ndarray]] = {
    "frequency": np.asarray,
    "binary": np.sign,
    "logarithm": np.log1p,
}
GLOBAL: dict[str, Callable[[sparse.csr_array], np.ndarray]] = {
    "none": lambda counts: np.ones(counts.shape[1]),
    "normalisation": _normalisation,
    "idf": _idf,
    "entropy": _entropy,
}


def weigh(counts: sparse.csr_array, local: str, term_weights: np.ndarray) -> sparse.csr_array:
    """Each count through the `local` weight of that name, times its term's global weight."""
    return with_values(counts, LOCAL[local](counts.data) * term_weights[counts.indices])


def tf_idf_vectors(counts: sparse.csr_array, term_weights: np.ndarray) -> sparse.csr_array:
    """The logarithms of the counts times their terms' weights, in rows of length 1."""
    return unit_rows(weigh(counts, "logarithm", term_weights))
