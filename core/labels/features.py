"""What the classifier sees of a text. No label has any part in it."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np
import pandas as pd
import pyarrow as pa
from scipy import sparse

from ..offers import Offers
from ..space.geometry import unit
from ..space.svd import truncated_svd
from ..space.weights import weigh
from ..text.boilerplate import sentences_to_drop
from ..text.counts import offers_holding, unit_rows
from ..text.lexicon import Lexicon, lexicon
from ..text.scanner import unaccented, words_of
from ..text.tokens import tokenise
from ..text.vocabulary import offer_texts
from .phrases import Tallies, count_letters, count_runs, stream

# Each block's share of a text's squared length.
WORDS, LETTERS, LONGER_RUNS, THEMES = 1.0, 0.5, 0.7, 0.25
THEME_COUNT = 40
MAX_BLOCK_COLUMNS = 60_000

Texts = tuple[pa.ChunkedArray, pa.ChunkedArray]  # the titles, and the rest

# Each batch of a large file meets the same words again.
_split, _term = lru_cache(2**17)(words_of), lru_cache(2**16)(Lexicon.term)


@dataclass(frozen=True, eq=False)
class Reading:
    """How texts are cut into things to count."""

    language: str
    parts: tuple[str, ...]
    excluded_words: tuple[str, ...]
    boilerplate: np.ndarray
    ngrams: int  # for opinions, the longest run of words, all of them kept; 0 for offers

    def texts(self, offers: Offers) -> Texts:
        title, body = offer_texts(offers, self.parts)
        return title if "title" in self.parts else offers.text(None), body

    def count(self, texts: Texts) -> list[tuple[float, Tallies]]:
        """Each block's share and counts, single words first."""
        words = lexicon(self.language)
        banned = words.stems_in(self.excluded_words)

        def stem(word: str) -> str | None:
            if banned and words.stem(word) in banned:
                return None
            return unaccented(word) if self.ngrams else _term(words, word)

        if self.ngrams:
            text = stream(tokenise(*texts, split=_split), stem)
            longer = [(LONGER_RUNS / (n - 1), count_runs(text, n)) for n in range(2, self.ngrams + 1)]
            return [(WORDS, count_runs(text, 1)), (WORDS, count_letters(text)), *longer]
        titles, bodies = (tokenise(text, split=_split) for text in texts)
        title, body = stream(titles, stem), stream(bodies, stem, sentences_to_drop(bodies.sentences, self.boilerplate))
        return [
            (WORDS, count_runs(title + title + title + body, 1)),
            (LETTERS, count_letters(title)),
            (LONGER_RUNS, count_runs(title + body, 2)),
        ]


@dataclass(frozen=True, eq=False)
class Block:
    keys: np.ndarray
    names: tuple[str, ...]
    rarities: np.ndarray  # one for each key, then one for anything unknown

    def weigh(self, tallies: Tallies) -> sparse.csr_array:
        """Log TF-IDF. Unknown words count in a text's length, so that one known word among many weighs little."""
        columns = pd.Index(self.keys).get_indexer(tallies.keys)
        table = unit_rows(weigh(tallies.counts, "logarithm", self.rarities[columns]))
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

    def table(self, texts: Texts) -> sparse.csr_array:
        """(texts, columns). A text with nothing known has an empty row."""
        return self.joined(self.reading.count(texts))

    def pulls(self, row: sparse.csr_array, weights: np.ndarray) -> np.ndarray:
        """What each cell of one row adds to its score. The themes' part goes to the words that make them."""
        words, first_theme = len(self.themes), len(weights) - self.themes.shape[1]
        is_word, is_theme = row.indices < words, row.indices >= first_theme
        through = row.data[is_word, None] * self.themes[row.indices[is_word]]
        scale = np.linalg.norm(row.data[is_theme]) / (np.linalg.norm(through.sum(axis=0)) + 1e-12)
        pulls = np.where(is_theme, 0, row.data * weights[row.indices])
        pulls[is_word] += scale * through @ weights[first_theme:]
        return pulls

    def joined(self, counted: list[tuple[float, Tallies]]) -> sparse.csr_array:
        tables = [block.weigh(tallies) for block, (_, tallies) in zip(self.blocks, counted, strict=True)]
        tables.append(sparse.csr_array(unit(tables[0] @ self.themes)))
        shares = np.array([*(share for share, _ in counted), THEMES], np.float32)
        scales = np.sqrt(shares / shares.sum())
        return sparse.hstack([table * scale for table, scale in zip(tables, scales, strict=True)], format="csr")


def fit_features(reading: Reading, texts: Texts, columns: int = MAX_BLOCK_COLUMNS) -> tuple[Features, sparse.csr_array]:
    """The features of these texts, with at most that many `columns` in a block, and their table."""
    counted = reading.count(texts)
    blocks = tuple(_fit_block(tallies, min(columns, MAX_BLOCK_COLUMNS)) for _, tallies in counted)
    themes = np.zeros((len(blocks[0].keys), 0))
    if not reading.ngrams and len(blocks[0].keys):  # an opinion's themes say what it is about, not what it says
        themes = truncated_svd(blocks[0].weigh(counted[0][1]), THEME_COUNT)[1]
    features = Features(reading, blocks, np.ascontiguousarray(themes, np.float32))
    return features, features.joined(counted)


def take(texts: Texts, rows: np.ndarray) -> Texts:
    """Arrow's `take` first copies all of a column's chunks into one, so the rows are filtered before."""
    wanted = np.bincount(rows, minlength=len(texts[0])) > 0
    places = np.cumsum(wanted)[rows] - 1
    title, body = (text.filter(wanted).take(places) for text in texts)
    return title, body


def _fit_block(tallies: Tallies, columns: int) -> Block:
    holding = offers_holding(tallies.counts)
    shared = np.flatnonzero(holding >= 2)  # what one text alone holds ties it to no other
    kept = shared[np.lexsort((tallies.keys[shared], -holding[shared]))[:columns]]
    rarities = 1 + np.log(tallies.counts.shape[0] / np.append(holding[kept], 1))
    return Block(tallies.keys[kept], tuple(tallies.spell(kept)), rarities.astype(np.float32))
