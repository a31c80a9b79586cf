"""Offers x terms, with titles kept apart from the rest of the text."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse


@dataclass(frozen=True, eq=False)
class Counts:
    title: sparse.csr_array  # (offers, terms), float32
    body: sparse.csr_array
    unknown: np.ndarray  # (offers,) how many distinct terms of each offer have no column

    def __len__(self) -> int:
        return self.body.shape[0]

    def __getitem__(self, rows: slice | np.ndarray) -> "Counts":
        return Counts(self.title[rows], self.body[rows], self.unknown[rows])

    @property
    def total(self) -> sparse.csr_array:
        return self.title + self.body

    @property
    def sizes(self) -> np.ndarray:
        """How many cells each offer fills."""
        return np.diff(self.title.indptr) + np.diff(self.body.indptr)

    def keep_terms(self, terms: np.ndarray) -> "Counts":
        kept = Counts(self.title[:, terms], self.body[:, terms], self.unknown)
        return Counts(kept.title, kept.body, self.unknown + self.sizes - kept.sizes)


def offers_holding(counts: sparse.csr_array) -> np.ndarray:
    """For each term, the number of rows that hold it."""
    return np.bincount(counts.indices, minlength=counts.shape[1])


def with_values(matrix: sparse.csr_array, values: np.ndarray) -> sparse.csr_array:
    """The same cells with other values. The indices are copied because SciPy may sort them in place."""
    return sparse.csr_array((values, matrix.indices.copy(), matrix.indptr), shape=matrix.shape)


def row_sums(matrix: sparse.csr_array) -> np.ndarray:
    return matrix @ np.ones(matrix.shape[1], matrix.dtype)


def divide_rows(matrix: sparse.csr_array, divisors: np.ndarray) -> sparse.csr_array:
    return with_values(matrix, matrix.data / np.repeat(np.where(divisors > 0, divisors, 1), np.diff(matrix.indptr)))


def unit_rows(matrix: sparse.csr_array) -> sparse.csr_array:
    return divide_rows(matrix, np.sqrt(row_sums(with_values(matrix, matrix.data**2))))
