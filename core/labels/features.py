"""What the classifier sees of a text: n-grams, then themes. No label has any part in it."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import pandas as pd
from scipy import sparse

from ..settings import TextSettings
from ..space.weights import tf_idf_vectors
from ..text.counts import Counts, document_frequency, idf
from ..text.lexicon import lexicon
from ..text.ngrams import NGrams, Passage, count_letters, count_runs
from ..text.scanner import lowered, unaccented
from ..text.stems import Stemmer
from ..text.stream import one_hot
from ..text.tokenised import TokenisedText
from ..text.vocabulary import Terms, Vocabulary, read_terms
from .themes import Themes

# Each block's share of a text's squared length.
OFFER_SHARES = (1.0, 0.45, 1.25)  # words, runs of letters in the title, pairs of words
OPINION_SHARES = (1.0, 1.0, 0.7, 0.35, 0.23, 0.175)  # words, runs of letters, then phrases of two to five words
TITLE_WEIGHT = 3  # a word of the title counts this many times
MIN_TEXTS = 2  # what one text alone holds ties it to no other
MAX_BLOCK_COLUMNS = 60_000  # rarer n-grams add time, and no accuracy


@dataclass(frozen=True, eq=False)
class Texts:
    """All the offers of a table, ready to be counted."""

    terms: Terms
    counts: Counts | None  # in the vocabulary, for the themes; None for opinions


@dataclass(frozen=True, eq=False)
class FeatureConfig:
    """How texts are cut into things to count."""

    vocabulary: Vocabulary
    settings: TextSettings
    ngrams: int  # for opinions, the longest run of words, all of them kept; 0 for offers
    title_weight: float = TITLE_WEIGHT

    @property
    def shares(self) -> tuple[float, ...]:
        """Each block's share of a text's squared length."""
        return OPINION_SHARES[: self.ngrams + 1] if self.ngrams else OFFER_SHARES

    def read(self, text: TokenisedText, counts: Counts | None = None) -> Texts:
        """The words that are read in these offers. Their `counts` in the vocabulary save counting them again."""
        languages = text.detector.tell(self.vocabulary.languages)
        untagged = replace(self.settings, tagger=False)
        terms = read_terms(text, untagged, languages, stemmer=self._stemmer).as_chosen(self.settings.parts)
        if self.ngrams:  # an opinion's themes would say what it is about, and not what it says
            return Texts(terms, None)
        counts = self.vocabulary.count(text, self.settings) if counts is None else counts
        return Texts(terms.without_boilerplate(self.vocabulary.boilerplate), counts)

    def count(self, texts: Texts, rows: np.ndarray) -> list[NGrams]:
        """Each block's counts in these rows, in the order of `shares`."""
        parts = [Passage.of(part, rows) for part in (texts.terms.title, texts.terms.body)]
        if self.ngrams:
            phrases = [count_runs(parts, length) for length in range(2, self.ngrams + 1)]
            return [count_runs(parts, 1), count_letters(parts), *phrases]
        return [count_runs(parts, 1, weights=[self.title_weight, 1]), count_letters(parts[:1]), count_runs(parts, 2)]

    def _stemmer(self, language: str) -> Stemmer:
        words = lexicon(language)
        banned = words.ignored_stems(self.settings.excluded_words)

        def stem(word: str) -> str | None:
            if banned and words.stem(word) in banned:
                return None
            return unaccented(lowered(word)) if self.ngrams else words.term(word)

        return stem


@dataclass(frozen=True, eq=False)
class Block:
    """The known n-grams of one kind."""

    keys: np.ndarray
    names: tuple[str, ...]
    idf: np.ndarray  # one for each key, then one for anything unknown
    share: float  # of a text's squared length, before the whole is scaled

    def transform(self, ngrams: NGrams) -> sparse.csr_array:
        """Log TF-IDF. Unknown words count in a text's length, so that one known word among many weighs little."""
        columns = pd.Index(self.keys).get_indexer(ngrams.keys)
        weighted = tf_idf_vectors(ngrams.counts, self.idf[columns])
        return weighted @ (np.float32(self.share**0.5) * one_hot(columns, len(self.keys)))


@dataclass(frozen=True, eq=False)
class Features:
    """Turns any texts into the rows of a table, of length 1 at most."""

    config: FeatureConfig
    blocks: tuple[Block, ...]
    themes: Themes | None

    @cached_property
    def names(self) -> np.ndarray:
        """The words behind each n-gram's column; "" for a run of letters. The themes' columns come after these."""
        return np.array([name for block in self.blocks for name in block.names], object)

    def transform(self, texts: Texts, rows: np.ndarray, counted: list[NGrams] | None = None) -> sparse.csr_array:
        """The table of shape (rows, columns). A text with nothing known has an empty row."""
        counted = self.config.count(texts, rows) if counted is None else counted
        tables = [block.transform(ngrams) for block, ngrams in zip(self.blocks, counted, strict=True)]
        shares = [block.share for block in self.blocks]
        if self.themes and texts.counts is not None:
            tables.append(sparse.csr_array(self.themes.project(texts.counts[rows])))
            shares += self.themes.shares
        table = sparse.hstack(tables, format="csr")
        table.data /= np.float32(sum(shares) ** 0.5)
        return table


def fit_blocks(config: FeatureConfig, counted: list[NGrams], most_columns: int) -> tuple[Block, ...]:
    """Keep the commonest n-grams of each kind, and learn their weights."""
    blocks = []
    for ngrams, share in zip(counted, config.shares, strict=True):
        frequencies = document_frequency(ngrams.counts)
        shared = np.flatnonzero(frequencies >= MIN_TEXTS)
        commonest_first = shared[np.lexsort((ngrams.keys[shared], -frequencies[shared]))]
        kept = commonest_first[: min(most_columns, MAX_BLOCK_COLUMNS)]
        weights = idf(np.append(frequencies[kept], 1), ngrams.counts.shape[0]).astype(np.float32)
        blocks.append(Block(ngrams.keys[kept], tuple(ngrams.spell(kept)), weights, share))
    return tuple(blocks)
