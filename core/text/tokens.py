"""The tokens of a column of texts, kept in two bytes each."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from ..batches import BATCH_ROWS, concatenated, in_batches, in_threads, slices
from .scanner import lowered
from .stream import BREAK_ID, FIRST_WORD, PAUSE_ID, Stream, concatenate, offsets_of, side_by_side

LENGTH_MASK = np.uint64(0xFFFF)  # the bits of a sentence's key that hold its length
MOST_WORDS = np.iinfo(np.int16).max  # that a sentence is counted for


@dataclass(frozen=True, eq=False)
class Words:
    """The distinct words of some texts, as written. BREAK and PAUSE come first."""

    forms: list[str]

    def __len__(self) -> int:
        return len(self.forms)

    @cached_property
    def lowered(self) -> list[str]:
        """Each form in lower case, so some are repeated."""
        return [lowered(form) for form in self.forms]

    @cached_property
    def keys(self) -> np.ndarray:
        """A hash of each word, with its length in the low bits: one sum gives a sentence's identity and its length."""
        lengths = np.fromiter(map(len, self.lowered), np.uint64, len(self)) + np.uint64(1)
        keys = (stable_hashes(self.lowered) & ~LENGTH_MASK) + lengths
        keys[:FIRST_WORD] = 0
        return keys


@dataclass(frozen=True, eq=False)
class Sentences:
    """The sentences of some texts, empty ones included."""

    keys: np.ndarray  # (sentences,) equal for the same words, in any file; 0 for no word
    words: np.ndarray  # (sentences,) how many each has
    offsets: np.ndarray  # (texts + 1,) where each text's sentences start

    @property
    def characters(self) -> np.ndarray:
        """Each sentence's length: that of its words, with a space after each."""
        return self.keys.astype(np.uint16)  # the bits of LENGTH_MASK

    def texts_of(self, marked: np.ndarray) -> np.ndarray:
        """The text that each marked sentence belongs to."""
        return np.repeat(np.arange(len(self.offsets) - 1, dtype=np.int32), self.sum_by_text(marked))

    @property
    def order_keys(self) -> np.ndarray:
        """They tell apart texts that have the same sentences in another order."""

        def weigh(rows: slice) -> np.ndarray:
            keys = Stream(self.keys, self.offsets).take(rows)
            places = np.arange(len(keys.ids)) - np.repeat(keys.offsets[:-1], keys.sizes)
            return keys.sum(keys.ids * places.view(np.uint64))

        return np.concatenate(in_batches(weigh, len(self.offsets) - 1))

    @property
    def text_keys(self) -> np.ndarray:
        """Equal for texts with the same words."""
        return self.sum_by_text(self.keys)

    def sum_by_text(self, values: np.ndarray) -> np.ndarray:
        """For each text, the sum of its sentences' `values`."""

        def add(rows: slice) -> np.ndarray:  # in batches, because NumPy first widens all the values to eight bytes
            some = Stream(values, self.offsets).take(rows)
            return some.sum(some.ids)

        return np.concatenate(in_batches(add, len(self.offsets) - 1))


@dataclass(frozen=True, eq=False)
class Batch:
    """BATCH_ROWS texts. They seldom hold over 65,536 distinct words, so numbering those anew halves their memory."""

    stream: Stream  # into `forms`
    forms: np.ndarray  # the number of each among all the words


@dataclass(frozen=True, eq=False)
class Tokens:
    """Every word, pause and end of sentence of a column of texts, in order."""

    words: Words
    batches: tuple[Batch, ...]

    def __len__(self) -> int:
        return sum(len(batch.stream) for batch in self.batches)

    @property
    def sizes(self) -> np.ndarray:
        """How many tokens each text has; 1 for an empty one."""
        return np.concatenate([batch.stream.sizes for batch in self.batches])

    def take(self, rows: slice | np.ndarray, values: np.ndarray | None = None) -> Stream:
        """Some of the texts as the ids of their forms or, given a value for each form, as those values."""
        rows = np.arange(*rows.indices(len(self))) if isinstance(rows, slice) else np.asarray(rows, np.int64)
        order = np.argsort(rows, kind="stable")
        numbers, places = np.divmod(rows[order], BATCH_ROWS)
        streams = []
        for number in np.unique(numbers) if len(rows) else [0]:
            batch, wanted = self.batches[number], places[numbers == number]
            is_whole = np.array_equal(wanted, np.arange(len(batch.stream)))
            stream = batch.stream if is_whole else batch.stream.take(wanted)
            streams.append(stream.through(batch.forms if values is None else values[batch.forms]))
        taken = streams[0] if len(streams) == 1 else concatenate(streams)
        return taken if np.all(np.diff(rows) >= 0) else taken.take(np.argsort(order))

    def frequencies(self, rows: np.ndarray | None = None) -> np.ndarray:
        """How often each form occurs, in all the texts or in some."""
        if rows is not None:
            return np.bincount(self.take(rows).ids, minlength=len(self.words))
        total = np.zeros(len(self.words), np.int64)
        for batch in self.batches:
            total[batch.forms] += np.bincount(batch.stream.ids, minlength=len(batch.forms))
        return total

    @cached_property
    def sentences(self) -> Sentences:
        """The key and the number of words of each sentence."""

        def read(batch: Batch) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
            sentences = batch.stream.by_sentence()
            keys = sentences.sum(self.words.keys[batch.forms].take(sentences.ids))
            pauses = np.diff(np.searchsorted(np.flatnonzero(sentences.ids == PAUSE_ID), sentences.offsets))
            per_text = np.diff(np.searchsorted(sentences.offsets, batch.stream.offsets))
            return keys, np.minimum(sentences.sizes - pauses - 1, MOST_WORDS).astype(np.int16), per_text

        self.words.keys  # noqa: B018 (hashed once, before the threads start)
        keys, words, per_text = concatenated(read, self.batches)
        return Sentences(keys, words, offsets_of(per_text))

    def forget_sentences(self) -> None:
        """Free them. They are found again at need."""
        vars(self).pop("sentences", None)

    def only(self, kept: np.ndarray) -> "Tokens":
        """The same tokens, with the texts that are not marked left empty."""
        if kept.all():
            return self
        batches = []
        for batch, rows in zip(self.batches, slices(len(self)), strict=True):
            wanted = np.repeat(kept[rows], batch.stream.sizes)
            wanted[batch.stream.offsets[1:] - 1] = True
            batches.append(Batch(batch.stream.keep(wanted), batch.forms))
        return Tokens(self.words, tuple(batches))


def join(parts: Sequence[Tokens]) -> Tokens:
    """For each row, its texts in all the parts as one text."""
    if len(parts) == 1:
        return parts[0]
    numbers, forms = pd.factorize(np.array([form for part in parts for form in part.words.forms], object))
    renumberings = np.split(numbers, np.cumsum([len(part.words) for part in parts]))

    def merge(batches: tuple[Batch, ...]) -> Batch:
        used = [renumbering[batch.forms] for renumbering, batch in zip(renumberings, batches, strict=False)]
        distinct, local = renumbered(np.concatenate(used))
        own = np.split(local, np.cumsum([len(numbers) for numbers in used]))
        streams = [batch.stream.through(ids) for batch, ids in zip(batches, own, strict=False)]
        return Batch(side_by_side(streams), distinct)

    return Tokens(Words(list(forms)), tuple(in_threads(merge, zip(*(part.batches for part in parts), strict=True))))


def renumbered(forms: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The distinct forms, BREAK and PAUSE first, and each form's place among them, in as few bytes as will do."""
    places, distinct = pd.factorize(np.append([BREAK_ID, PAUSE_ID], forms))
    return distinct.astype(np.int32), places[FIRST_WORD:].astype(np.min_scalar_type(len(distinct)))


def stable_hashes(words: Sequence[str]) -> np.ndarray:
    """A hash of each word that is the same in any process."""
    return pd.util.hash_array(np.array(words, dtype=object), categorize=False)
