"""The offers' distinct sentences. Each counts once, so boilerplate and reposts weigh no more than any other text."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
import pyarrow as pa
from scipy import sparse

from ..space.geometry import unit
from ..text.counts import offers_holding
from ..text.tokens import Tokens
from .contexts import Uses, count_contexts, most_typical
from .stream import Stream, texts_at

# Stock sentences come in many slight variants: a long one adds nothing when most of its triples of words are old.
MIN_OLD_TRIPLES, MAX_OLD_SHARE = 7, 0.7
ROUNDS = 16  # the triples are compared a share at a time, to keep the hash table small


@dataclass(frozen=True, eq=False)
class DistinctSentences:
    tokens: Tokens  # one text for each sentence, in the corpus's random order
    rows: np.ndarray  # the offer where each was met first
    numbers: np.ndarray  # its number in that offer
    holding: sparse.csr_array  # (sentences, stems) 1 where a sentence holds a usable stem
    frequencies: np.ndarray  # (stems,) how many sentences hold each
    places: np.ndarray  # the positions of the usable words and the BREAKs
    stems: np.ndarray  # what is at those places

    def contexts(self, uses: Uses, entries: int) -> sparse.csr_array:
        counts = count_contexts(uses, self.places, self.stems, (entries, len(self.frequencies)))
        return most_typical(counts, self.frequencies)

    def points(self, uses: Uses, entries: int, of_offers: np.ndarray) -> np.ndarray:
        """Each entry's direction in the latent space: the mean of the offers that use it."""
        cells = (np.ones(len(uses.starts), np.float32), (uses.entries, self.rows[texts_at(self.tokens, uses.starts)]))
        return unit(sparse.csr_array(cells, shape=(entries, len(of_offers))).sign() @ of_offers)


def distinct_sentences(stream: Stream, order: np.ndarray, usable: np.ndarray) -> DistinctSentences:
    """`usable` marks the stems that can be related to others."""
    every = stream.tokens.sentences
    spoken = np.flatnonzero(every.sizes > 1)
    spoken = spoken[np.argsort(np.argsort(order)[every.texts[spoken]], kind="stable")]
    kept = spoken[~pd.Index(every.keys[spoken]).duplicated()]
    kept = kept[~_variants(stream, _take(stream.tokens, kept), usable)]
    tokens = _take(stream.tokens, kept)

    holding = stream.count(tokens)
    holding.data = usable[holding.indices].astype(np.float32)
    holding.eliminate_zeros()
    rows = every.texts[kept]
    numbers = kept - every.offsets[rows]
    return DistinctSentences(tokens, rows, numbers, holding, offers_holding(holding), *_places(stream, tokens, usable))


def _take(offers: Tokens, sentences: np.ndarray) -> Tokens:
    chosen = pa.LargeListArray.from_arrays(np.append(0, np.cumsum(offers.sentences.sizes)), offers.ids).take(sentences)
    return Tokens(offers.words, chosen.flatten().to_numpy(), chosen.offsets.to_numpy())


def _places(stream: Stream, tokens: Tokens, usable: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    places = np.flatnonzero((usable[stream.stems] | (stream.stems == 0))[tokens.ids])
    return places, stream.stems[tokens.ids[places]]


def _variants(stream: Stream, sentences: Tokens, usable: np.ndarray) -> np.ndarray:
    """Marks the sentences that nearly repeat earlier ones and bring no new word."""
    stems = _places(stream, sentences, usable)[1]
    second, third = np.roll(stems, -1), np.roll(stems, -2)
    whole, old, new = (
        (stems != 0) & (second != 0) & (third != 0),
        np.zeros(len(stems), bool),
        np.zeros(len(stems), bool),
    )
    rounds = (stems % ROUNDS).astype(np.int8)
    for turn in range(ROUNDS):
        at = np.flatnonzero(rounds == turn)
        triples = (stems[at].astype(np.int64) * len(usable) + second[at]) * len(usable) + third[at]
        old[at], new[at] = pd.Index(triples).duplicated(), ~pd.Index(stems[at]).duplicated()
    starts = np.append(0, np.flatnonzero(stems == 0)[:-1] + 1)
    old, whole, new = (np.add.reduceat(marks, starts, dtype=np.int32) for marks in (old & whole, whole, new))
    return (old >= MIN_OLD_TRIPLES) & (old > MAX_OLD_SHARE * whole) & (new == 0)
