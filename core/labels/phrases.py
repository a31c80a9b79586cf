"""Count the words, runs of words and runs of letters of some texts, under keys that mean the same in any file."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy import sparse

from ..text.scanner import BREAK, unaccented
from ..text.tokens import Tokens, stable_hashes

LETTERS = 4
MIXER = np.uint64(0x9E3779B97F4A7C15)  # odd, so that a run's key depends on the order of its words


@dataclass(frozen=True, eq=False)
class Tallies:
    counts: sparse.csr_array  # (texts, keys)
    keys: np.ndarray
    spell: Callable[[np.ndarray], list[str]]  # some columns, as they were first written


@dataclass(frozen=True, eq=False)
class Stream:
    """The words worth reading, in order, with a BREAK (whose key is 0) after each sentence."""

    words: np.ndarray  # distinct
    keys: np.ndarray  # (words,) shared by the forms of a word
    ids: np.ndarray  # (tokens,) into `words`
    rows: np.ndarray  # (tokens,) the text that each is in
    texts: int

    def __add__(self, other: "Stream") -> "Stream":
        """Both streams' words for each text."""
        ids, rows = np.append(self.ids, other.ids + len(self.words)), np.append(self.rows, other.rows)
        return Stream(np.append(self.words, other.words), np.append(self.keys, other.keys), ids, rows, self.texts)


def stream(tokens: Tokens, stem: Callable[[str], str | None], dropped: np.ndarray | None = None) -> Stream:
    """Words with no stem are passed over, as are the `dropped` sentences."""
    stems = [stem(word) or BREAK for word in tokens.words]
    useful = np.array([found != BREAK for found in stems])
    keys = stable_hashes(stems) * useful
    useful[0] = True
    kept = useful[tokens.ids]
    if dropped is not None:
        kept &= ~np.repeat(dropped, tokens.sentences.sizes)
    rows = np.repeat(np.arange(len(tokens), dtype=np.int32), np.diff(tokens.offsets))
    return Stream(np.array(tokens.words, object), keys, tokens.ids[kept], rows[kept], len(tokens))


def count_runs(text: Stream, length: int) -> Tallies:
    """Runs of that many words within a sentence."""
    word_keys = text.keys[text.ids]
    keys, whole = word_keys, word_keys != 0
    for step in range(1, length):
        keys, whole = keys[:-1] * MIXER + word_keys[step:], whole[:-1] & (word_keys[step:] != 0)
    starts = np.flatnonzero(whole)
    columns, distinct = pd.factorize(keys[starts])

    def spell(wanted: np.ndarray) -> list[str]:
        firsts = starts[np.flatnonzero(np.diff(np.maximum.accumulate(columns), prepend=-1))[wanted]]
        return [" ".join(run) for run in text.words[text.ids[firsts[:, None] + np.arange(length)]]]

    return Tallies(_table(text.rows[starts], columns, (text.texts, len(distinct))), distinct, spell)


def count_letters(text: Stream) -> Tallies:
    """Runs of letters within a word, which tie together its compounds, abbreviations and misspellings."""
    used = np.flatnonzero((text.keys != 0) & (np.bincount(text.ids, minlength=len(text.words)) > 0))
    padded = [f" {unaccented(word)} " for word in text.words[used]]
    runs = [[word[start : start + LETTERS] for start in range(len(word) - LETTERS + 1)] for word in padded]
    columns, distinct = pd.factorize(stable_hashes([run for word in runs for run in word]))
    of_words = _table(np.repeat(used, list(map(len, runs)) or 0), columns, (len(text.words), len(distinct)))
    counts = _table(text.rows, text.ids, (text.texts, len(text.words))) @ of_words
    return Tallies(counts, distinct, lambda wanted: [""] * len(wanted))  # they would mean nothing to a reader


def text_keys(tokens: Tokens) -> np.ndarray:
    """Equal for texts with the same words in the same order, and 0 for those with none."""
    text = stream(tokens, str)
    is_word = text.ids != 0
    rows = text.rows[is_word]
    places = np.arange(len(rows)) - np.searchsorted(rows, rows)
    keys = np.zeros(text.texts, np.uint64)
    np.add.at(keys, rows, pd.util.hash_array(text.keys[text.ids[is_word]] + places.astype(np.uint64)))
    return keys


def _table(rows: np.ndarray, columns: np.ndarray, shape: tuple[int, int]) -> sparse.csr_array:
    cells = (rows.astype(np.int32), columns.astype(np.int32))
    return sparse.csr_array((np.ones(len(rows), np.float32), cells), shape=shape)
