"""Find thousands of phrases at once in tokenised text, by walking a trie with arrays."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
import pandas as pd

from ..text.scanner import BREAK, PAUSE, unaccented

ROOT, UNKNOWN, NO_PHRASE = 0, 0, -1
# Passed over inside a phrase, so that "gestion de projet" is also "gestion des projets".
FILLERS = ("the", "de", "du", "des", "d", "del", "le", "la", "les", "l", "el", "los", "las")
CONJUNCTIONS = ("and", "et", "y", "und")  # offers write "&" for them, which is no token
MIN_PLURAL_LETTERS = 4  # "bus" and "des" are no plurals
MAX_STEPS = 16  # the words of the longest phrase that can be found, fillers included


@lru_cache(maxsize=1 << 17)
def plain_word(form: str) -> str:
    """A word without its case or accents, and with the British -ise for -ize."""
    return unaccented(form.lower()).replace("iz", "is").replace("yz", "ys")


def singular(word: str) -> str:
    """Roughly the same for a plain word's singular and plural, in all four languages."""
    if len(word) >= MIN_PLURAL_LETTERS:
        word = word.removesuffix("s")
    return word.removesuffix("e") if len(word) >= MIN_PLURAL_LETTERS else word


@dataclass(frozen=True, eq=False)
class Spans:
    """Runs of tokens, each with the number of the phrase that it is."""

    starts: np.ndarray
    ends: np.ndarray  # one past the last token
    phrases: np.ndarray

    def __getitem__(self, kept: np.ndarray) -> "Spans":
        return Spans(self.starts[kept], self.ends[kept], self.phrases[kept])

    def outermost(self) -> "Spans":
        """In order, without those inside another: "SQL Server" is not also "SQL"."""
        ordered = self[np.argsort(self.starts * (MAX_STEPS + 1) - (self.ends - self.starts), kind="stable")]
        reached = np.maximum.accumulate(np.append(0, ordered.ends))[:-1]
        return ordered[ordered.ends > reached]


def joined(parts: Sequence[Spans]) -> Spans:
    """The spans of all the parts."""
    return Spans(*(np.concatenate([getattr(part, name) for part in parts]) for name in ("starts", "ends", "phrases")))


class PhraseTrie:
    """Phrases of two tokens or more, whatever their case, accents and plurals. Of equal ones, the last wins."""

    def __init__(self, phrases: dict[int, list[str]]) -> None:
        self._symbols = {BREAK: UNKNOWN} | {word: number for number, word in enumerate(FILLERS, 1)}
        edges: dict[tuple[int, int], int] = {}
        phrase_of_state = {}
        for number, forms in phrases.items():
            for words in _variants([singular(plain_word(form)) for form in forms]):
                state = ROOT
                for word in words:
                    symbol = self._symbols.setdefault(word, len(self._symbols))
                    state = edges.setdefault((state, symbol), len(edges) + 1)
                phrase_of_state[state] = number

        sources, symbols = np.array(list(edges), np.int64).reshape(-1, 2).T
        self._edges = pd.Index(sources * len(self._symbols) + symbols)  # edge n leads to state n + 1
        self._edges.get_indexer([0])  # builds the hash table before threads share it
        self._first_state = np.zeros(len(self._symbols), np.int32)
        self._first_state[symbols[sources == ROOT]] = np.flatnonzero(sources == ROOT) + 1
        self._phrase = np.full(len(edges) + 1, NO_PHRASE)
        self._phrase[list(phrase_of_state)] = list(phrase_of_state.values())

    def symbols(self, forms: Sequence[str]) -> np.ndarray:
        """The number that the trie knows each form by."""
        return np.array([self._symbols.get(singular(plain_word(form)), UNKNOWN) for form in forms], np.int32)

    def find(self, symbols: np.ndarray) -> Spans:
        """Every phrase in a stream of symbols. The BREAK that ends the stream stops every walk."""
        first = self._first_state.take(symbols)
        starts = np.flatnonzero((first[:-1] != ROOT) & (symbols[1:] != UNKNOWN))
        states, found = first[starts].astype(np.int64), []
        for step in range(1, MAX_STEPS):
            following = symbols[starts + step]
            reached = self._edges.get_indexer(states * len(self._symbols) + following) + 1
            ended = np.flatnonzero(self._phrase[reached] != NO_PHRASE)
            found.append(Spans(starts[ended], starts[ended] + step + 1, self._phrase[reached[ended]]))
            is_filler = (following != UNKNOWN) & (following <= len(FILLERS))
            going = np.flatnonzero((reached != ROOT) | is_filler)
            starts, states = starts[going], np.where(reached[going] != ROOT, reached[going], states[going])
            if not len(starts):
                break
        return joined(found)


def _variants(words: list[str]) -> list[list[str]]:
    """A phrase without its inner fillers, and the same without its conjunctions and slashes."""
    inner = [word for word in words[1:-1] if word not in FILLERS]
    bare = [word for word in inner if word not in (PAUSE, *CONJUNCTIONS)]
    return [[words[0], *middle, words[-1]] for middle in ([inner] if inner == bare else [inner, bare])]
