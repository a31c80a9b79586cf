"""Texts as one flat array of numbers, so that NumPy does the looping."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
from scipy import sparse

# Forms, stems and terms are all numbered after these two.
BREAK_ID, PAUSE_ID = 0, 1
FIRST_WORD = 2


@dataclass(frozen=True, eq=False)
class Stream:
    """The tokens of some texts, one text after another. Each text ends with a BREAK."""

    ids: np.ndarray  # (tokens,)
    offsets: np.ndarray  # (texts + 1,) where each text's tokens start

    def __len__(self) -> int:
        return len(self.offsets) - 1

    @property
    def sizes(self) -> np.ndarray:
        """How many tokens each text has."""
        return np.diff(self.offsets)

    @property
    def rows(self) -> np.ndarray:
        """The text of each token."""
        return np.repeat(np.arange(len(self), dtype=np.int32), self.sizes)

    def rows_at(self, positions: np.ndarray) -> np.ndarray:
        """The text that each position falls in."""
        return np.searchsorted(self.offsets, positions, side="right") - 1

    def take(self, rows: slice | np.ndarray) -> "Stream":
        """Some of the texts, in the order asked for."""
        if isinstance(rows, slice):
            offsets = self.offsets[rows.start : rows.stop + 1]
            return Stream(self.ids[offsets[0] : offsets[-1]], offsets - offsets[0])
        # Arrow copies runs of bytes twice as fast as it does lists of numbers.
        width = self.ids.itemsize
        buffers = [
            None,
            pa.py_buffer(self.offsets.astype(np.int64) * width),
            pa.py_buffer(np.ascontiguousarray(self.ids)),
        ]
        _, starts, data = pa.Array.from_buffers(pa.large_binary(), len(self), buffers).take(rows).buffers()
        offsets = np.frombuffer(starts, np.int64, len(rows) + 1) >> (width.bit_length() - 1)
        return Stream(np.frombuffer(data, self.ids.dtype, offsets[-1]), offsets)

    def keep(self, kept: np.ndarray) -> "Stream":
        """The same texts, with only the marked tokens."""
        positions = np.flatnonzero(kept)
        return Stream(self.ids.take(positions), np.searchsorted(positions, self.offsets))

    def through(self, values: np.ndarray) -> "Stream":
        """The same texts, with `values[id]` in place of each id."""
        return Stream(values.take(self.ids), self.offsets)

    def by_sentence(self) -> "Stream":
        """The same tokens, with each sentence as a text."""
        return Stream(self.ids, np.append(0, np.flatnonzero(self.ids == BREAK_ID) + 1))

    def sum(self, values: np.ndarray) -> np.ndarray:
        """For each text, the sum of its tokens' `values`."""
        return np.add.reduceat(values, self.offsets[:-1], dtype=np.int32 if values.dtype == bool else None)

    def find(self, phrase: Sequence[int]) -> np.ndarray:
        """The positions at which these ids follow each other. The closing BREAK stops a match before the end."""
        starts = np.flatnonzero(self.ids == phrase[0])
        for step, wanted in enumerate(phrase[1:], 1):
            starts = starts[self.ids[starts + step] == wanted]
        return starts

    def occurrences(self, distinct: int) -> sparse.csr_array:
        """Texts x ids, with an entry for each token. A product with it adds up the repeats, with no sorting."""
        cells = (np.ones(len(self.ids), np.float32), self.ids, self.offsets.astype(np.int32))
        return sparse.csr_array(cells, shape=(len(self), distinct))

    def count(self, distinct: int) -> sparse.csr_array:
        """Texts x ids: how often each text holds each word. The columns of BREAK and PAUSE stay empty."""
        words = self.keep(self.ids >= FIRST_WORD)
        # One number for each token's row and word: sorting those brings the repeats together.
        bits = distinct.bit_length()
        dtype = np.min_scalar_type(max((len(self) + 1) << bits, 2**16))
        row_starts = np.arange(len(self) + 1, dtype=dtype) << dtype.type(bits)
        cells = np.repeat(row_starts[:-1], words.sizes)
        cells |= words.ids.astype(dtype, copy=False)
        cells.sort()
        is_first = np.ones(len(cells) + 1, bool)
        np.not_equal(cells[1:], cells[:-1], out=is_first[1:-1])
        firsts = np.flatnonzero(is_first)
        cells = cells.take(firsts[:-1])
        columns = (cells & dtype.type(2**bits - 1)).astype(np.int32)
        table = (np.diff(firsts).astype(np.float32), columns, np.searchsorted(cells, row_starts).astype(np.int32))
        return sparse.csr_array(table, shape=(len(self), distinct))


def concatenate(streams: Sequence[Stream]) -> Stream:
    """The texts of all the streams, one stream after another."""
    sizes = np.concatenate([stream.sizes for stream in streams])
    return Stream(np.concatenate([stream.ids for stream in streams]), offsets_of(sizes))


def side_by_side(streams: Sequence[Stream]) -> Stream:
    """For each row, its texts in all the streams as one text."""
    rows = np.arange(len(streams) * len(streams[0])).reshape(len(streams), -1)
    interleaved = concatenate(streams).take(rows.T.ravel())
    return Stream(interleaved.ids, interleaved.offsets[:: len(streams)])


def one_hot(column_of_row: np.ndarray, columns: int, weights: np.ndarray | None = None) -> sparse.csr_array:
    """A 1, or the row's weight, in each row's column; none for -1."""
    known = column_of_row >= 0
    values = np.ones(known.sum(), np.float32) if weights is None else weights[known]
    cells = (values, column_of_row[known].astype(np.int32), offsets_of(known, np.int32))
    return sparse.csr_array(cells, shape=(len(known), columns))


def offsets_of(sizes: np.ndarray, dtype: type = np.int64) -> np.ndarray:
    """Where each of some consecutive runs starts, then where the last ends."""
    return np.append(0, np.cumsum(sizes)).astype(dtype)
