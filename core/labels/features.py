"""What the classifier sees of a text. No label has any part in it."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy import sparse

from ..settings import TextSettings
from ..space.geometry import unit
from ..space.svd import truncated_svd
from ..space.weights import weigh
from ..text.counts import document_frequency, idf, unit_rows
from ..text.lexicon import lexicon
from ..text.ngrams import NGrams, Passage, count_letters, count_runs
from ..text.scanner import lowered, unaccented
from ..text.stems import Stemmer
from ..text.tokenised import TokenisedText
from ..text.vocabulary import Terms, read_terms

# Each block's share of a text's squared length.
WORDS, LETTERS, LONGER_RUNS, THEMES = 1.0, 0.5, 0.7, 0.25
TITLE_WEIGHT = 3  # a word of the title counts this many times
THEME_COUNT = 40
MAX_BLOCK_COLUMNS = 60_000


@dataclass(frozen=True, eq=False)
class Reading:
    """How texts are cut into things to count."""

    language: str
    parts: tuple[str, ...]
    excluded_words: tuple[str, ...]
    boilerplate: np.ndarray
    ngrams: int  # for opinions, the longest run of words, all of them kept; 0 for offers
    other_languages: tuple[str, ...] = ()

    def texts(self, text: TokenisedText) -> Terms:
        """The words that are read, in all the offers."""
        settings = TextSettings(parts=self.parts, excluded_words=self.excluded_words)
        languages = text.detector.tell((self.language, *self.other_languages))
        terms = read_terms(text, settings, languages, stemmer=self._stemmer).as_chosen(self.parts)
        return terms if self.ngrams else terms.without_boilerplate(self.boilerplate)

    def count(self, texts: Terms, rows: np.ndarray) -> list[tuple[float, NGrams]]:
        """Each block's share and its counts in these rows, single words first."""
        title, body = parts = [Passage.of(part, rows) for part in (texts.title, texts.body)]
        if self.ngrams:
            longer = [(LONGER_RUNS / (n - 1), count_runs(parts, n)) for n in range(2, self.ngrams + 1)]
            return [(WORDS, count_runs(parts, 1)), (WORDS, count_letters(parts)), *longer]
        return [
            (WORDS, count_runs([title, body], 1, weights=[TITLE_WEIGHT, 1])),
            (LETTERS, count_letters([title])),
            (LONGER_RUNS, count_runs([title, body], 2)),
        ]

    def _stemmer(self, language: str) -> Stemmer:
        words = lexicon(language)
        banned = words.ignored_stems(self.excluded_words)

        def stem(word: str) -> str | None:
            if banned and words.stem(word) in banned:
                return None
            return unaccented(lowered(word)) if self.ngrams else words.term(word)

        return stem


@dataclass(frozen=True, eq=False)
class Block:
    keys: np.ndarray
    names: tuple[str, ...]
    rarities: np.ndarray  # one for each key, then one for anything unknown

    def weigh(self, ngrams: NGrams) -> sparse.csr_array:
        """Log TF-IDF. Unknown words count in a text's length, so that one known word among many weighs little."""
        columns = pd.Index(self.keys).get_indexer(ngrams.keys)
        table = unit_rows(weigh(ngrams.counts, "logarithm", self.rarities[columns]))
        known = np.flatnonzero(columns >= 0)
        table = table[:, known]
        cells = (table.data, columns[known].astype(np.int32)[table.indices], table.indptr)
        return sparse.csr_array(cells, shape=(table.shape[0], len(self.keys)))


@dataclass(frozen=True, eq=False)
class Features:
    reading: Reading
    blocks: tuple[Block, ...]
    themes: np.ndarray  # (single words, themes): LSA axes, through which a word lends its weight to related ones

    @property
    def names(self) -> np.ndarray:
        """The words behind each column; "" for runs of letters and for themes."""
        return np.array([name for block in self.blocks for name in block.names] + [""] * self.themes.shape[1], object)

    def table(self, texts: Terms, rows: np.ndarray) -> sparse.csr_array:
        """(rows, columns). A text with nothing known has an empty row."""
        return self.joined(self.reading.count(texts, rows))

    def pulls(self, row: sparse.csr_array, weights: np.ndarray) -> np.ndarray:
        """What each cell of one row adds to its score. The themes' part goes to the words that make them."""
        words, first_theme = len(self.themes), len(weights) - self.themes.shape[1]
        is_word, is_theme = row.indices < words, row.indices >= first_theme
        through = row.data[is_word, None] * self.themes[row.indices[is_word]]
        scale = np.linalg.norm(row.data[is_theme]) / (np.linalg.norm(through.sum(axis=0)) + 1e-12)
        pulls = np.where(is_theme, 0, row.data * weights[row.indices])
        pulls[is_word] += scale * through @ weights[first_theme:]
        return pulls

    def joined(self, counted: list[tuple[float, NGrams]]) -> sparse.csr_array:
        tables = [block.weigh(ngrams) for block, (_, ngrams) in zip(self.blocks, counted, strict=True)]
        tables.append(sparse.csr_array(unit(tables[0] @ self.themes)))
        shares = np.array([*(share for share, _ in counted), THEMES], np.float32)
        scales = np.sqrt(shares / shares.sum())
        return sparse.hstack([table * scale for table, scale in zip(tables, scales, strict=True)], format="csr")


def fit_features(
    reading: Reading, texts: Terms, rows: np.ndarray, columns: int = MAX_BLOCK_COLUMNS
) -> tuple[Features, sparse.csr_array]:
    """The features of these rows, with at most that many `columns` in a block, and their table."""
    counted = reading.count(texts, rows)
    blocks = tuple(_fit_block(ngrams, min(columns, MAX_BLOCK_COLUMNS)) for _, ngrams in counted)
    themes = np.zeros((len(blocks[0].keys), 0))
    if not reading.ngrams and len(blocks[0].keys):  # an opinion's themes say what it is about, not what it says
        themes = truncated_svd(blocks[0].weigh(counted[0][1]), THEME_COUNT)[1]
    features = Features(reading, blocks, np.ascontiguousarray(themes, np.float32))
    return features, features.joined(counted)


def _fit_block(ngrams: NGrams, columns: int) -> Block:
    holding = document_frequency(ngrams.counts)
    shared = np.flatnonzero(holding >= 2)  # what one text alone holds ties it to no other
    kept = shared[np.lexsort((ngrams.keys[shared], -holding[shared]))[:columns]]
    rarities = idf(np.append(holding[kept], 1), ngrams.counts.shape[0])
    return Block(ngrams.keys[kept], tuple(ngrams.spell(kept)), rarities.astype(np.float32))
