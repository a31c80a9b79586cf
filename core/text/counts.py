"""Offers x terms, with titles kept apart from the rest of the text."""

from dataclasses import dataclass, replace

import numpy as np
from scipy import sparse


@dataclass(frozen=True, eq=False)
class WordContext:
    """What it takes to read counts with knowledge from outside the file: their stems, languages and rare words."""

    stems: tuple[str, ...]  # of the terms, then of the words too rare to be terms
    languages: tuple[str, ...]
    language_codes: np.ndarray  # (offers,) into `languages`
    rare_title: sparse.csr_array  # (offers, rare words)
    rare_body: sparse.csr_array

    def __getitem__(self, rows: slice | np.ndarray) -> "WordContext":
        codes, title, body = self.language_codes[rows], self.rare_title[rows], self.rare_body[rows]
        return replace(self, language_codes=codes, rare_title=title, rare_body=body)

    def followed_by(self, other: "WordContext") -> "WordContext":
        """These offers, then the others."""
        title, body = _stacked(self.rare_title, other.rare_title), _stacked(self.rare_body, other.rare_body)
        codes = np.append(self.language_codes, other.language_codes)
        return replace(self, language_codes=codes, rare_title=title, rare_body=body)


@dataclass(frozen=True, eq=False)
class Counts:
    """How often each offer holds each term."""

    title: sparse.csr_array  # (offers, terms), float32
    body: sparse.csr_array
    unknown: np.ndarray  # (offers,) how many distinct terms of each offer have no column
    words: WordContext | None = None

    def __len__(self) -> int:
        return self.title.shape[0]

    def __getitem__(self, rows: slice | np.ndarray) -> "Counts":
        return Counts(self.title[rows], self.body[rows], self.unknown[rows], self.words and self.words[rows])

    def followed_by(self, other: "Counts") -> "Counts":
        """These offers, then others that were counted in the same terms."""
        title, body = _stacked(self.title, other.title), _stacked(self.body, other.body)
        words = self.words and other.words and self.words.followed_by(other.words)
        return Counts(title, body, np.append(self.unknown, other.unknown), words)

    @property
    def total(self) -> sparse.csr_array:
        """The title and the body together."""
        return self.title + self.body

    @property
    def sizes(self) -> np.ndarray:
        """How many cells each offer fills."""
        return np.diff(self.title.indptr) + self.body_sizes

    @property
    def body_sizes(self) -> np.ndarray:
        """How many distinct terms each offer's body holds."""
        return np.diff(self.body.indptr)

    def with_rare_words(self) -> tuple[sparse.csr_array, sparse.csr_array]:
        """The title and the body, each with a column for every one of `words.stems`."""
        if self.words is None:
            return self.title, self.body
        title = sparse.hstack([self.title, self.words.rare_title], format="csr")
        return title, sparse.hstack([self.body, self.words.rare_body], format="csr")


def _stacked(upper: sparse.csr_array, lower: sparse.csr_array) -> sparse.csr_array:
    return sparse.vstack([upper, lower], format="csr")


def document_frequency(counts: sparse.csr_array) -> np.ndarray:
    """For each term, the number of rows that hold it."""
    return np.bincount(counts.indices, minlength=counts.shape[1])


def idf(frequencies: np.ndarray, rows: int) -> np.ndarray:
    """Inverse document frequency, 1 + ln(n / df), as in the paper. A term in no row weighs as one in a single row."""
    return 1 + np.log(rows / np.maximum(frequencies, 1))


def bm25_idf(frequencies: np.ndarray, rows: int) -> np.ndarray:
    """BM25's inverse document frequency, ln((n + 1) / df), under which a term of every row weighs next to nothing."""
    return np.log((rows + 1) / np.maximum(frequencies, 1))


def with_values(matrix: sparse.csr_array, values: np.ndarray) -> sparse.csr_array:
    """The same cells with other values. The indices are copied because SciPy may sort them in place."""
    return sparse.csr_array((values, matrix.indices.copy(), matrix.indptr), shape=matrix.shape)


def row_sums(matrix: sparse.csr_array) -> np.ndarray:
    """Each row's sum, several times faster than `sum(axis=1)`."""
    return matrix @ np.ones(matrix.shape[1], matrix.dtype)


def scale_columns(matrix: sparse.csr_array, weights: np.ndarray) -> sparse.csr_array:
    """Each column times its weight."""
    return with_values(matrix, matrix.data * weights[matrix.indices])


def divide_rows(matrix: sparse.csr_array, divisors: np.ndarray) -> sparse.csr_array:
    """Each row over its divisor, unless that is 0."""
    return with_values(matrix, matrix.data / np.repeat(np.where(divisors > 0, divisors, 1), np.diff(matrix.indptr)))


def unit_rows(matrix: sparse.csr_array) -> sparse.csr_array:
    """Each row scaled to length 1, unless it is empty."""
    return divide_rows(matrix, np.sqrt(row_sums(with_values(matrix, matrix.data**2))))
