"""The counts of a file so large that they are better read from its tokens again than kept."""

from dataclasses import replace
from functools import cached_property

import numpy as np
from scipy import sparse

from .counts import Counts, WordContext
from .stems import Stemmed
from .stream import FIRST_WORD, PAUSE_ID

# About 350,000 offers. Their counts would take nearly twice the memory of their tokens, and clustering reads them once.
MAX_STORED_TOKENS = 100_000_000


class LazyCounts(Counts):
    """Counts whose body is counted for the rows that are asked for. Asking for the whole `body` stores it after all.

    `terms` numbers the terms from FIRST_WORD, in the order of the columns, and any other stems after them.
    """

    def __init__(
        self, title: sparse.csr_array, terms: Stemmed, body_sizes: np.ndarray, unknown: np.ndarray, words: WordContext
    ) -> None:
        vars(self).update(title=title, unknown=unknown, words=words)  # these fields are frozen
        self._body_sizes = body_sizes
        is_term = terms.stem_of_form < FIRST_WORD + title.shape[1]
        self._terms = replace(terms, stem_of_form=np.where(is_term, terms.stem_of_form, PAUSE_ID))

    def __getitem__(self, rows: slice | np.ndarray) -> Counts:
        if "body" in vars(self):
            return super().__getitem__(rows)
        numbers = rows if isinstance(rows, slice) else np.arange(len(self))[rows]
        return Counts(self.title[rows], self._count(numbers), self.unknown[rows], self.words and self.words[rows])

    @cached_property
    def body(self) -> sparse.csr_array:
        """The whole table, counted on first use."""
        return self._count(np.arange(len(self)))

    @property
    def body_sizes(self) -> np.ndarray:
        """How many cells of the body each offer fills, known without counting."""
        return self._body_sizes

    def _count(self, rows: slice | np.ndarray) -> sparse.csr_array:
        counts = self._terms.count(rows)
        counts.indices -= FIRST_WORD  # slicing off the two empty columns would copy the table
        return sparse.csr_array((counts.data, counts.indices, counts.indptr), (counts.shape[0], self.title.shape[1]))
