"""Count runs of words and runs of letters, under keys that mean the same in any file."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy import sparse

from ..offers.content import MIXER
from .scanner import unaccented
from .stems import Stemmed
from .stream import FIRST_WORD, PAUSE_ID, Stream, offsets_of, one_hot
from .tokens import Tokens, stable_hashes

LETTERS = 4  # in a run: enough to hold a word's root, and few enough to survive its ending


@dataclass(frozen=True, eq=False)
class NGrams:
    """Texts x the n-grams that they hold."""

    counts: sparse.csr_array
    keys: np.ndarray  # (n-grams,)
    spell: Callable[[np.ndarray], list[str]]  # some columns, as they were first written


@dataclass(frozen=True, eq=False)
class Passage:
    """One part of some offers, without the words that are passed over."""

    part: Stemmed
    rows: np.ndarray
    stems: Stream
    is_read: np.ndarray  # for each of the rows' tokens

    @classmethod
    def of(cls, part: Stemmed, rows: np.ndarray) -> "Passage":
        """These rows of a part."""
        stems = part.take(rows)
        is_read = stems.ids != PAUSE_ID
        return cls(part, rows, stems.keep(is_read), is_read)

    @property
    def forms(self) -> Stream:
        """The same tokens, as written."""
        return self.part.tokens.take(self.rows).keep(self.is_read)


def count_runs(passages: Sequence[Passage], length: int, weights: Sequence[float] | None = None) -> NGrams:
    """Runs of that many words within a sentence, over several parts of the same offers, each with its weight."""
    found = [_runs(passage, length) for passage in passages]
    columns, keys = pd.factorize(np.concatenate([run_keys for _, run_keys in found]))
    bounds = offsets_of(np.array([len(starts) for starts, _ in found]))
    tables = []
    for number, (passage, (starts, _)) in enumerate(zip(passages, found, strict=True)):
        own = columns[bounds[number] : bounds[number + 1]].astype(np.int32)
        runs = Stream(own, np.searchsorted(starts, passage.stems.offsets))
        counts = runs.occurrences(len(keys)) @ one_hot(np.arange(len(keys)), len(keys))
        tables.append(counts * weights[number] if weights else counts)

    def spell(wanted: np.ndarray) -> list[str]:
        # Columns are numbered as they are met, so a new one is larger than all before it.
        firsts = np.flatnonzero(np.diff(np.maximum.accumulate(columns), prepend=-1))[wanted]
        spelt = np.empty(len(firsts), object)
        for passage, (starts, _), start, end in zip(passages, found, bounds, bounds[1:], strict=False):
            inside = (start <= firsts) & (firsts < end)
            forms = passage.forms.ids[starts[firsts[inside] - start, None] + np.arange(length)]
            spelt[inside] = [" ".join(run) for run in np.array(passage.part.tokens.words.lowered, object)[forms]]
        return spelt.tolist()

    return NGrams(sum(tables[1:], tables[0]), keys, spell)


def count_letters(passages: Sequence[Passage]) -> NGrams:
    """Runs of letters within a word, which tie together its compounds, abbreviations and misspellings."""
    tables, words = [], []
    for passage in passages:
        counts = passage.forms.count(len(passage.part.tokens.words))
        used = np.unique(counts.indices)
        tables.append(counts[:, used])
        words += [f" {unaccented(passage.part.tokens.words.lowered[form])} " for form in used]
    runs = [[word[start : start + LETTERS] for start in range(len(word) - LETTERS + 1)] for word in words]
    columns, keys = pd.factorize(stable_hashes([run for word in runs for run in word]), sort=True)
    runs_of_word = Stream(columns.astype(np.int32), offsets_of(np.fromiter(map(len, runs), int)))
    counts = sparse.hstack(tables, format="csr") @ runs_of_word.occurrences(len(keys))
    counts.sort_indices()  # forms are numbered in the file's order, which must not reach the rounding of sums
    return NGrams(counts, keys, lambda wanted: [""] * len(wanted))  # they would mean nothing to a reader


def text_keys(tokens: Tokens, rows: np.ndarray) -> np.ndarray:
    """Equal for texts with the same words in the same order, and 0 for those with none."""
    every = tokens.take(rows, tokens.words.keys)
    words = every.keep(every.ids != 0)
    places = np.arange(len(words.ids)) - words.offsets[words.rows]
    keys = np.zeros(len(words), np.uint64)
    np.add.at(keys, words.rows, pd.util.hash_array(words.ids + places.astype(np.uint64)))
    return keys


def _runs(passage: Passage, length: int) -> tuple[np.ndarray, np.ndarray]:
    """Where each run starts, and its key."""
    ids = passage.stems.ids
    word_keys, is_word = passage.part.hashes.take(ids), ids >= FIRST_WORD
    keys, whole = word_keys, is_word
    for step in range(1, length):
        keys, whole = keys[:-1] * MIXER + word_keys[step:], whole[:-1] & is_word[step:]
    starts = np.flatnonzero(whole)
    return starts, keys[starts]
