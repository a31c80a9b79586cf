"""The tokens seen as stems: each offer in its own language, without what is dropped or ignored."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import pandas as pd
from scipy import sparse

from ..batches import concatenated, slices
from .lexicon import lexicon, spoken_words
from .scanner import BREAK, PAUSE
from .stream import FIRST_WORD, PAUSE_ID, Stream, offsets_of
from .tokens import Tokens, stable_hashes

Stemmer = Callable[[str], str | None]  # None for a word that is passed over
ACCENT_BONUS = 4  # people leave accents out, so a spelling with them wins against that many without


@dataclass(frozen=True, eq=False)
class Stemmed:
    """One part of the offers, as numbers into `keys`. A word that is passed over reads as a PAUSE."""

    tokens: Tokens
    keys: pd.Index  # the stems, after BREAK and PAUSE; shared by the parts that were stemmed together
    stem_of_form: np.ndarray  # (languages, forms)
    languages: pd.Categorical  # (offers,) whose categories are the rows of `stem_of_form`
    dropped: Stream | None = None  # for each offer, whether each of its sentences is passed over
    phrase_word_of_form: np.ndarray | None = None  # (forms,) a number for each word of the ignored phrases
    phrases: tuple[tuple[int, ...], ...] = ()  # in those numbers

    def __len__(self) -> int:
        return len(self.languages)

    @cached_property
    def hashes(self) -> np.ndarray:
        """A hash of each key, which means the same in any file."""
        return stable_hashes(self.keys.to_numpy())

    def take(self, rows: slice | np.ndarray) -> Stream:
        """Some of the offers, token for token as `tokens.take` gives them."""
        languages = self.languages.codes[rows]
        if languages.any():
            forms = self.tokens.take(rows)
            stems = Stream(self.stem_of_form[np.repeat(languages, forms.sizes), forms.ids], forms.offsets)
        else:
            stems = self.tokens.take(rows, self.stem_of_form[0])
        if self.dropped is not None:
            is_dropped = np.repeat(self.dropped.take(rows).ids, stems.by_sentence().sizes)
            stems = Stream(np.minimum(stems.ids, PAUSE_ID, out=stems.ids.copy(), where=is_dropped), stems.offsets)
        if not self.phrases:
            return stems
        ids = stems.ids.copy()
        ids[self._in_phrases(rows)] = PAUSE_ID
        return Stream(ids, stems.offsets)

    def count(self, rows: slice | np.ndarray | None = None) -> sparse.csr_array:
        """Offers x keys, for some of the offers or for all."""
        if isinstance(rows, slice):
            return self.take(rows).count(len(self.keys))
        chosen = np.arange(len(self)) if rows is None else rows

        def cells(batch: slice) -> tuple[np.ndarray, ...]:
            return cells_of(self.take(chosen[batch]).count(len(self.keys)))

        return from_cells(*concatenated(cells, slices(len(chosen))), columns=len(self.keys))

    def without_sentences(self, dropped: np.ndarray) -> "Stemmed":
        """The same view, passing over the marked ones of `tokens.sentences`."""
        return replace(self, dropped=Stream(dropped, self.tokens.sentences.offsets)) if dropped.any() else self

    def without_phrases(self, ignored: Iterable[str], language: str) -> "Stemmed":
        """The same view, passing over each phrase of several words, in any of its forms."""
        stem = lexicon(language).stem
        phrases = [[stem(word) for word in words] for words in map(spoken_words, ignored) if len(words) > 1]
        if not phrases:
            return self
        words = pd.Index([BREAK, PAUSE, *sorted({word for phrase in phrases for word in phrase})], dtype=object)
        numbers = words.get_indexer([stem(form) for form in self.tokens.words.forms]).astype(np.int32)
        numbered = tuple(tuple(words.get_indexer(phrase)) for phrase in phrases)
        return replace(self, phrase_word_of_form=numbers, phrases=numbered)

    def _in_phrases(self, rows: slice | np.ndarray) -> np.ndarray:
        """The positions of the ignored phrases' words. Punctuation, such as the stop of "Dept.", interrupts none."""
        tokens = self.tokens.take(rows, self.phrase_word_of_form)
        is_read = (tokens.ids < 0) | (tokens.ids >= FIRST_WORD)
        is_read[tokens.offsets[1:] - 1] = True
        words, positions = tokens.keep(is_read), np.flatnonzero(is_read)
        found = [(words.find(phrase)[:, None] + np.arange(len(phrase))).ravel() for phrase in self.phrases]
        return positions[np.concatenate(found)]


def stem_parts(
    parts: Sequence[Tokens],
    languages: pd.Categorical,
    stemmer: Callable[[str], Stemmer] = lambda language: lexicon(language).term,
) -> list[Stemmed]:
    """Number the stems of some parts of the offers together, in alphabetical order.

    `stemmer` gives the function that stems the words of a language. By default, stems are terms.
    """
    codes = np.asarray(languages.codes)
    stems = [np.full((len(languages.categories), len(tokens.words)), PAUSE, object) for tokens in parts]
    for code, language in enumerate(languages.categories):
        stem = stemmer(language)
        for tokens, table in zip(parts, stems, strict=True):
            forms = tokens.words.forms
            used = np.flatnonzero(tokens.frequencies(np.flatnonzero(codes == code))) if code else range(len(forms))
            table[code, used] = [stem(forms[form]) or PAUSE for form in used]
            table[code, :FIRST_WORD] = BREAK, PAUSE
    found = set().union(*(table.ravel() for table in stems))
    keys = [BREAK, PAUSE, *sorted(found - {BREAK, PAUSE})]
    number = {key: place for place, key in enumerate(keys)}
    tables = [np.fromiter(map(number.__getitem__, table.flat), np.int32).reshape(table.shape) for table in stems]
    index = pd.Index(keys, dtype=object)
    return [Stemmed(tokens, index, table, languages) for tokens, table in zip(parts, tables, strict=True)]


def word_frequencies(parts: Sequence[Stemmed], rows: np.ndarray | None = None) -> pd.DataFrame:
    """The `stem` and `count` of each lower-case `word` in these offers, or in all. Dropped sentences count too."""
    tables = []
    for part in parts:
        chosen = np.arange(len(part)) if rows is None else rows
        for code, stems in enumerate(part.stem_of_form):
            own = chosen[part.languages.codes[chosen] == code]
            counts = part.tokens.frequencies(None if len(own) == len(part) else own)
            used = FIRST_WORD + np.flatnonzero(counts[FIRST_WORD:])
            words = np.array(part.tokens.words.lowered, object)[used]
            tables.append(pd.DataFrame({"stem": stems[used], "word": pd.array(words, "str"), "count": counts[used]}))
    return pd.concat(tables).groupby(["stem", "word"], as_index=False).sum()


def usual_spellings(frequencies: pd.DataFrame, keys: pd.Index) -> np.ndarray:
    """Each stem's commonest word among some `word_frequencies`; the stem itself where it has none."""
    words = frequencies[frequencies.stem >= FIRST_WORD]
    weights = words["count"].to_numpy() * np.where(words.word.str.isascii(), 1, ACCENT_BONUS)
    usual = words.iloc[np.argsort(-weights, kind="stable")].drop_duplicates("stem")
    spellings = keys.to_numpy(object, copy=True)
    spellings[usual.stem] = usual.word.to_numpy(object)
    return spellings


def cells_of(counts: sparse.csr_array) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """A table's values, their columns and its rows' sizes: flat arrays, which batches can add to."""
    return counts.data, counts.indices, np.diff(counts.indptr)


def from_cells(values: np.ndarray, indices: np.ndarray, sizes: np.ndarray, *, columns: int) -> sparse.csr_array:
    """The table that `cells_of` took apart."""
    offsets = offsets_of(sizes, sparse.get_index_dtype(maxval=len(values)))
    return sparse.csr_array((values, indices, offsets), shape=(len(sizes), columns))
