"""The offers' distinct sentences. Each counts once, so boilerplate and reposts weigh no more than any other text."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd
from scipy import sparse

from ..space.geometry import unit
from ..text.counts import document_frequency
from ..text.stream import BREAK_ID, FIRST_WORD, PAUSE_ID, Stream, concatenate
from .contexts import Uses, count_contexts, most_typical
from .full_text import FullText

# Stock sentences come in many slight variants: a long one adds nothing when most of its triples of words are old.
MIN_OLD_TRIPLES, MAX_OLD_SHARE = 7, 0.7


@dataclass(frozen=True, eq=False)
class DistinctSentences:
    """Sentences, each where it was first met."""

    forms: Stream  # one text for each sentence
    usable: Stream  # the same tokens as stems, with a PAUSE for each that cannot be related to others
    holding: sparse.csr_array  # (sentences, stems) 1 where a sentence holds a usable stem
    keys: np.ndarray  # (sentences,)
    rows: np.ndarray  # the offer of each
    numbers: np.ndarray  # its number in that offer

    def __len__(self) -> int:
        return len(self.keys)

    @cached_property
    def frequencies(self) -> np.ndarray:
        """How many sentences hold each stem."""
        return document_frequency(self.holding)

    def take(self, chosen: np.ndarray) -> "DistinctSentences":
        """Some of the sentences, in the order asked for."""
        streams = (self.forms.take(chosen), self.usable.take(chosen))
        arrays = (self.keys[chosen], self.rows[chosen], self.numbers[chosen])
        return DistinctSentences(*streams, self.holding[chosen], *arrays)

    def followed_by(self, others: "DistinctSentences") -> "DistinctSentences":
        """These sentences, then those of the others that are new."""
        new = others.take(np.flatnonzero(~np.isin(others.keys, self.keys)))
        return DistinctSentences(
            concatenate([self.forms, new.forms]),
            concatenate([self.usable, new.usable]),
            sparse.vstack([self.holding, new.holding], format="csr"),
            np.append(self.keys, new.keys),
            np.append(self.rows, new.rows),
            np.append(self.numbers, new.numbers),
        )

    def contexts(self, uses: Uses, entries: int) -> sparse.csr_array:
        """Entries x stems: the words most typical of what surrounds each entry's uses."""
        places = np.flatnonzero(self.usable.ids != PAUSE_ID)
        counts = count_contexts(uses, places, self.usable.ids[places], (entries, len(self.frequencies)))
        return most_typical(counts, self.frequencies)

    def offers_using(self, uses: Uses, entries: int, offers: int) -> sparse.csr_array:
        """Entries x offers: 1 where one of the offer's sentences uses the entry."""
        cells = (uses.entries, self.rows[self.forms.rows_at(uses.starts)])
        return sparse.csr_array((np.ones(len(uses.starts), np.float32), cells), shape=(entries, offers)).sign()

    def points(self, uses: Uses, entries: int, of_offers: np.ndarray) -> np.ndarray:
        """Each entry's direction in the latent space: the mean of the offers that use it."""
        return unit(self.offers_using(uses, entries, len(of_offers)) @ of_offers)


def distinct_sentences(text: FullText, rows: np.ndarray, usable: np.ndarray, ignored: list[str]) -> DistinctSentences:
    """The sentences of these offers, in their order. `usable` marks the stems that can be related to others."""
    offers = text.tokens.take(rows)
    forms = offers.by_sentence()
    ids = text.whole.without_phrases(ignored, text.language).take(rows).ids
    stems = Stream(np.where(usable[ids], ids, np.minimum(ids, PAUSE_ID)), forms.offsets)
    keys = forms.sum(text.tokens.words.keys.take(forms.ids))

    kept = np.flatnonzero((keys != 0) & ~pd.Index(keys).duplicated())
    kept = kept[~_variants(stems.take(kept), len(usable))]
    places = offers.rows_at(forms.offsets[kept])
    numbers = kept - forms.rows_at(offers.offsets[places])
    stems = stems.take(kept)
    holding = stems.count(len(usable))
    holding.data[:] = 1
    return DistinctSentences(forms.take(kept), stems, holding, keys[kept], rows[places], numbers)


def _variants(sentences: Stream, distinct: int) -> np.ndarray:
    """Marks the sentences that nearly repeat earlier ones and bring no new word."""
    sentences = sentences.keep(sentences.ids != PAUSE_ID)
    first = sentences.ids.astype(np.int64)
    second, third = np.roll(first, -1), np.roll(first, -2)
    is_triple = (first != BREAK_ID) & (second != BREAK_ID) & (third != BREAK_ID)
    is_old = is_triple & pd.Index((first * distinct + second) * distinct + third).duplicated()
    is_new_word = (first >= FIRST_WORD) & ~pd.Index(first).duplicated()
    old, triples, new_words = (sentences.sum(marks) for marks in (is_old, is_triple, is_new_word))
    return (old >= MIN_OLD_TRIPLES) & (old > MAX_OLD_SHARE * triples) & (new_words == 0)
