"""Texts as one stream of word numbers. Arrow splits them, and Python sees each distinct piece once."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from scipy import sparse

from ..batches import concatenated, in_batches, slices
from .cleaning import plain_texts
from .scanner import BREAK, words_of

LENGTH_MASK = np.uint64(0xFFFF)


@dataclass(frozen=True, eq=False)
class Sentences:
    keys: np.ndarray  # (sentences,) equal for the same words, in any file
    sizes: np.ndarray  # (sentences,) in tokens, the closing BREAK included
    offsets: np.ndarray  # (texts + 1,) where each text's sentences start

    @property
    def characters(self) -> np.ndarray:
        return self.keys & LENGTH_MASK

    @cached_property
    def texts(self) -> np.ndarray:
        """The text that each sentence belongs to."""
        return np.repeat(np.arange(len(self.offsets) - 1, dtype=np.int32), np.diff(self.offsets))

    def sum_by_text(self, values: np.ndarray) -> np.ndarray:
        return np.add.reduceat(values, self.offsets[:-1])

    @property
    def text_keys(self) -> np.ndarray:
        return self.sum_by_text(self.keys)


@dataclass(frozen=True, eq=False)
class Tokens:
    words: list[str]  # distinct and sorted, so BREAK is word 0
    ids: np.ndarray  # (tokens,) into `words`; every text ends with a BREAK
    offsets: np.ndarray  # (texts + 1,) where each text's tokens start

    def __len__(self) -> int:
        return len(self.offsets) - 1

    def batch(self, rows: slice) -> tuple[np.ndarray, np.ndarray]:
        """The ids of some texts, and their offsets from 0."""
        offsets = self.offsets[rows.start : rows.stop + 1]
        return self.ids[offsets[0] : offsets[-1]], (offsets - offsets[0]).astype(np.int32)

    @cached_property
    def frequencies(self) -> np.ndarray:
        """How often each word occurs."""
        total = np.zeros(len(self.words), np.int64)
        np.add.at(total, self.ids, 1)
        return total

    @cached_property
    def sentences(self) -> Sentences:
        # A word's key holds its length in the low bits, so one sum gives a sentence's identity and its length.
        lengths = np.array([len(word) + 1 for word in self.words], np.uint64)
        word_keys = (stable_hashes(self.words) & ~LENGTH_MASK) + lengths
        word_keys[0] = 0

        def read(rows: slice) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
            ids, offsets = self.batch(rows)
            bounds = np.append(0, np.flatnonzero(ids == 0) + 1)
            keys = np.add.reduceat(word_keys.take(ids), bounds[:-1])
            return keys, np.diff(bounds).astype(np.int32), np.diff(np.searchsorted(bounds, offsets))

        keys, sizes, per_text = concatenated(read, slices(len(self)))
        return Sentences(keys, sizes, _offsets(per_text))

    def count(self, columns: sparse.csr_array, skipped: np.ndarray | None = None) -> sparse.csr_array:
        """Texts x columns, given each word's columns as a sparse words x columns matrix.

        `skipped` marks the sentences to leave out.
        """

        def read(rows: slice) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
            counts = self._occurrences(rows, skipped) @ columns
            return counts.data, counts.indices, np.diff(counts.indptr)

        values, indices, sizes = concatenated(read, slices(len(self)))
        offsets = _offsets(sizes, sparse.get_index_dtype(maxval=len(values)))
        return sparse.csr_array((values, indices, offsets), shape=(len(self), columns.shape[1]))

    def add_up(self, values: np.ndarray) -> np.ndarray:
        """For each text, the sum of its words' values, given as a dense words x columns array."""
        return np.concatenate(in_batches(lambda rows: self._occurrences(rows, None) @ values, len(self)))

    def _occurrences(self, rows: slice, skipped: np.ndarray | None) -> sparse.csr_array:
        """Texts x words, with one entry for each token: a product with it adds up the repeats."""
        ids, offsets = self.batch(rows)
        if skipped is None:
            kept = np.ones(len(ids), np.float32)
        else:
            span = slice(*self.sentences.offsets[[rows.start, rows.stop]])
            kept = np.repeat((~skipped[span]).astype(np.float32), self.sentences.sizes[span])
        return sparse.csr_array((kept, ids, offsets), shape=(len(offsets) - 1, len(self.words)))


def tokenise(*columns: pa.ChunkedArray, split: Callable[[str], list[str]] = words_of) -> Tokens:
    """Read the columns, row by row, as one text each. `split` finds the words in a piece without spaces."""
    batches = in_batches(lambda rows: _pieces([column[rows] for column in columns]), len(columns[0]))
    pieces = pa.concat_arrays([encoded.dictionary for encoded, _ in batches]).dictionary_encode()
    found = [split(piece) for piece in pieces.dictionary.to_pylist()]
    words = sorted({BREAK}.union(*found))
    number = {word: index for index, word in enumerate(words)}
    expansions = pa.array([[number[word] for word in piece] for piece in found], pa.list_(pa.int32()))
    starts = _offsets(np.array([len(encoded.dictionary) for encoded, _ in batches]))

    def expand(index: int) -> tuple[np.ndarray, np.ndarray]:
        encoded, offsets = batches[index]
        batches[index] = (None, offsets)  # frees the pieces as the words replace them
        expanded = expansions.take(pieces.indices[starts[index] : starts[index + 1]]).take(encoded.indices)
        return expanded.flatten().to_numpy(), np.diff(expanded.offsets.to_numpy()[offsets])

    ids, sizes = concatenated(expand, range(len(batches)))
    pa.default_memory_pool().release_unused()
    return Tokens(words, ids, _offsets(sizes))


def word_columns(column_of_word: np.ndarray, columns: int) -> sparse.csr_array:
    """The matrix that `Tokens.count` takes, from each word's one column (-1 for none)."""
    known = column_of_word >= 0
    entries = (np.ones(known.sum(), np.float32), column_of_word[known].astype(np.int32), _offsets(known, np.int32))
    return sparse.csr_array(entries, shape=(len(known), columns))


def stable_hashes(words: list[str]) -> np.ndarray:
    return pd.util.hash_array(np.array(words, dtype=object), categorize=False)


def _pieces(columns: list[pa.ChunkedArray]) -> tuple[pa.DictionaryArray, np.ndarray]:
    texts = [plain_texts(column.combine_chunks()) for column in columns]
    joined = pc.binary_join_element_wise(*texts, pa.scalar("", texts[0].type), pa.scalar("\n", texts[0].type))
    pieces = pc.ascii_split_whitespace(pc.replace_substring(joined, "\n", " ¶ "))
    return pieces.flatten().dictionary_encode(), pieces.offsets.to_numpy()


def _offsets(sizes: np.ndarray, dtype: type = np.int64) -> np.ndarray:
    return np.append(0, np.cumsum(sizes)).astype(dtype)
