"""Which known words a word may stand for: itself, its other forms, a misspelling, a compound or a cognate."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from scipy import sparse

from ..text.counts import unit_rows
from ..text.stream import offsets_of, one_hot

MIN_LIKENESS = 0.45  # the cosine between two words' trigrams, under which they share letters by chance
KNOWN_DISCOUNT = 0.8  # a known word is less likely to stand for another: "account" is not quite "accounting"


class Speller:
    """Matches words, in lower case and without accents, against a list of known ones."""

    def __init__(self, words: Sequence[str], stems: Sequence[str]) -> None:
        self.words = pd.Index(words, dtype=object)
        stem_numbers, self._stems = pd.factorize(pd.Index(stems, dtype=object))
        self._words_of_stem = one_hot(stem_numbers, len(self._stems)).T.tocsr()
        self._trigrams = pd.Index(sorted({trigram for word in words for trigram in _trigrams(word)}), dtype=object)
        self._words_of_trigram = self._directions(words).T.tocsr()

    def likeness(self, words: Sequence[str], stems: Sequence[str]) -> sparse.csr_array:
        """(words, known words), from 0 to 1."""
        itself = self.words.get_indexer(words)
        spelling = self._directions(words) @ self._words_of_trigram
        spelling.data[spelling.data < MIN_LIKENESS] = 0
        spelling.eliminate_zeros()
        forms = one_hot(self._stems.get_indexer(stems), len(self._stems)) @ self._words_of_stem
        discounts = sparse.diags_array(np.where(itself >= 0, KNOWN_DISCOUNT, 1).astype(np.float32))
        return (discounts @ spelling.maximum(forms)).maximum(one_hot(itself, len(self.words)))

    def _directions(self, words: Sequence[str]) -> sparse.csr_array:
        """Each word's trigrams, at length 1. Those of no known word count in the length, and are then left out."""
        trigrams = [_trigrams(word) for word in words]
        columns = self._trigrams.get_indexer([trigram for some in trigrams for trigram in some])
        columns[columns < 0] = len(self._trigrams)
        cells = np.ones(len(columns), np.float32), columns, offsets_of(np.fromiter(map(len, trigrams), int))
        return unit_rows(sparse.csr_array(cells, shape=(len(words), len(self._trigrams) + 1)))[:, :-1]


def _trigrams(word: str) -> list[str]:
    padded = f" {word} "
    return list(dict.fromkeys(padded[start : start + 3] for start in range(len(word))))
