"""A word's context is the bag of words around it. Words with similar contexts are used alike."""

from typing import NamedTuple

import numpy as np
from scipy import sparse

from ..text.counts import bm25_idf, divide_rows, document_frequency, row_sums, with_values
from ..text.stream import BREAK_ID
from .bm25 import bm25

WINDOW = 4  # meaningful words on each side, within the sentence
CONTEXT_WORDS = 50  # kept of each context


class Uses(NamedTuple):
    """Occurrences of words or phrases in a stream of tokens."""

    entries: np.ndarray  # which word or phrase
    starts: np.ndarray
    ends: np.ndarray  # exclusive


def count_contexts(uses: Uses, places: np.ndarray, stems: np.ndarray, shape: tuple[int, int]) -> sparse.csr_array:
    """Entries x stems. `places` are the positions of the meaningful words and BREAKs, and `stems` what is there."""
    counts = sparse.csr_array(shape, dtype=np.float32)
    before, after = np.searchsorted(places, uses.starts) - 1, np.searchsorted(places, uses.ends)
    for step, at in ((-1, before), (1, after)):
        entries = uses.entries
        for _ in range(WINDOW):
            inside = stems[at] != BREAK_ID  # at -1 lies the last BREAK
            entries, at = entries[inside], at[inside]
            counts += sparse.csr_array((np.ones(len(at), np.float32), (entries, stems[at])), shape=shape)
            at = at + step
    return counts


def most_typical(contexts: sparse.csr_array, frequencies: np.ndarray) -> sparse.csr_array:
    """Each context cut to the words that it holds most in excess of chance.

    The similarities favour small contexts, so rare words would top every list if sizes were left unequal.
    """
    rows = np.repeat(np.arange(contexts.shape[0]), np.diff(contexts.indptr))
    expected = row_sums(contexts)[rows] * frequencies[contexts.indices] / frequencies.sum()
    order = np.lexsort((contexts.indices, -contexts.data * np.log(contexts.data / expected), rows))
    kept = np.zeros(len(rows), bool)
    kept[order] = np.arange(len(rows)) - contexts.indptr[rows] < CONTEXT_WORDS
    typical = with_values(contexts, contexts.data * kept)
    typical.eliminate_zeros()
    return typical


def eowc_similarity(context: sparse.csr_array, others: sparse.csr_array) -> np.ndarray:
    """Expected overlap of words in context: the chance that a word drawn from each context is the same."""
    return _shares(others) @ _shares(context).toarray()[0]


def bm25_similarity(context: sparse.csr_array, others: sparse.csr_array) -> np.ndarray:
    """The same overlap, with repeats damped by BM25 and each word weighted by its IDF over the `others`."""
    mean_length = others.sum() / max(others.shape[0], 1)
    x, y = (_shares(bm25(counts, row_sums(counts), mean_length)) for counts in (context, others))
    return y @ (bm25_idf(document_frequency(others), others.shape[0]) * x.toarray()[0])


def _shares(counts: sparse.csr_array) -> sparse.csr_array:
    return divide_rows(counts, row_sums(counts))
