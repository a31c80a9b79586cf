"""Every word of every part of the offers, in order, with accents and inflections folded."""

import difflib
import re
from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy import sparse

from ..errors import OffermapError
from ..offers import Offers
from ..settings import PARTS
from ..text.cleaning import plain_text, plain_texts
from ..text.corpus import Corpus, blanked
from ..text.lexicon import Lexicon, lexicon
from ..text.scanner import ACRONYMS, BREAK, scan, unaccented, words_of
from ..text.tokens import Tokens, tokenise, word_columns
from ..text.vocabulary import Stems, usual_spellings

PAUSE = ","  # stands among the words at a comma, bracket or slash, so that "Python, Java" is no phrase
LETTER_SKILLS = ("c", "r")
SUGGESTIONS = 3
_ACRONYM = re.compile(rf"\b(?:{'|'.join(sorted(ACRONYMS)).lower()})\b")
_PAUSES = re.compile(r"[,:()\[\]/]")


class UnknownWords(OffermapError):
    """Nothing that was typed is in the offers."""

    def __init__(self, typed: str, suggestions: list[str]):
        shown = typed if len(typed) <= 60 else f"{typed[:60]}…"
        remedy = (
            f"Did you mean {' or '.join(f'“{word}”' for word in suggestions)}?" if suggestions else "Try other words."
        )
        super().__init__(f"No offer holds “{shown}”. {remedy}")
        self.suggestions = suggestions


@dataclass(frozen=True, eq=False)
class Stream:
    tokens: Tokens  # an offer that a filter leaves out has none
    stems: np.ndarray  # (words,) the number of each word's stem; BREAK's is 0
    numbers: dict[str, int]  # by stem
    spellings: np.ndarray  # (stems,) the usual way to write each
    meaningful: np.ndarray  # (stems,) not a stop word, a number or punctuation
    lexicon: Lexicon

    def number(self, word: str) -> int:
        """The number of a word's stem, or -1 if no offer holds it."""
        return self.numbers.get(self.lexicon.stem(word), -1)

    def count(self, tokens: Tokens) -> sparse.csr_array:
        """Texts x stems, punctuation aside."""
        return tokens.count(word_columns(self._columns(tokens.words), len(self.spellings)))

    def find(self, phrase: tuple[int, ...], tokens: Tokens) -> np.ndarray:
        """Where these stems start, one after the other, in texts that use the stream's words."""
        starts = np.flatnonzero((self.stems == phrase[0])[tokens.ids])
        for step, stem in enumerate(phrase[1:], 1):  # the closing BREAK stops a match before the end
            starts = starts[self.stems[tokens.ids[starts + step]] == stem]
        return starts

    def _columns(self, words: list[str]) -> np.ndarray:
        stems = self.stems if words is self.tokens.words else np.array([self.number(word) for word in words])
        return np.where([word in (BREAK, PAUSE) for word in words], -1, stems)

    def close_spellings(self, word: str) -> list[str]:
        """The offers' words that look most like this one."""
        plain = unaccented(word)
        usual = {
            unaccented(spelling): spelling
            for spelling in self.spellings[self.meaningful]
            if abs(len(spelling) - len(plain)) <= 2 and (spelling[0] == word[0] or spelling[1:3] == word[1:3])
        }
        return [usual[close] for close in difflib.get_close_matches(plain, usual, SUGGESTIONS, cutoff=0.8)]

    def respellings(self, words: list[str]) -> list[str]:
        """What may have been meant: the words, with close spellings in place of the unknown ones."""
        if len(words) == 1:
            return self.close_spellings(words[0])
        if sum(self.number(word) < 0 for word in words) > SUGGESTIONS:
            return []
        mended = [[word] if self.number(word) >= 0 else self.close_spellings(word) for word in words]
        respelt = [choices[0] for choices in mended if choices]
        return [" ".join(respelt)] if set(respelt) - set(words) else []


def read_stream(offers: Offers, corpus: Corpus) -> Stream:
    texts = [blanked(offers.text(column), corpus.included) for column in text_columns(offers)]
    tokens = tokenise(*texts, split=_words_and_pauses)
    words = lexicon(corpus.vocabulary.language)
    stem_of_word, stems = pd.factorize(np.array([words.stem(word) or word for word in tokens.words], object), sort=True)
    spellings = usual_spellings([tokens], Stems(pd.Index(stems), [stem_of_word]))
    meaningful = np.array([is_meaningful(word, words) for word in spellings])
    numbers = {stem: number for number, stem in enumerate(stems)}
    return Stream(tokens, stem_of_word.astype(np.int32), numbers, spellings, meaningful, words)


def texts_at(tokens: Tokens, positions: np.ndarray) -> np.ndarray:
    """The text that each position falls in."""
    return np.searchsorted(tokens.offsets, positions, side="right") - 1


def full_texts(offers: Offers, rows: np.ndarray) -> list[str]:
    """These offers as the stream read them: every part, as plain text."""
    chosen = offers.take(rows)
    parts = [plain_texts(chosen.text(column).combine_chunks()).to_pylist() for column in text_columns(offers)]
    return ["\n".join(texts) for texts in zip(*parts, strict=True)]


def is_meaningful(word: str, words: Lexicon) -> bool:
    return words.term(word) is not None or (word in LETTER_SKILLS and word not in words.stop_words)


def text_columns(offers: Offers) -> tuple[str, ...]:
    """The columns that hold a part of the offers, the title first."""
    return tuple(dict.fromkeys(name for part in PARTS for name in offers.columns.of(part)))


def typed_words(text: str) -> list[str]:
    """The words and pauses of a query."""
    words = [word for word in _words_and_pauses(plain_text(with_acronyms(text))) if word != BREAK]
    if not set(words) - {PAUSE}:
        raise OffermapError("There is no word to look for. Type at least one.")
    return words


def with_acronyms(text: str) -> str:
    """Someone who types no capitals means "IT" by "it"."""
    return _ACRONYM.sub(lambda found: found[0].upper(), text) if text.islower() else text


def _words_and_pauses(piece: str) -> list[str]:
    if not _PAUSES.search(piece):
        return words_of(piece)
    found, end = [], 0
    for span in scan(piece):
        found += [PAUSE, span.word] if _PAUSES.search(piece, end, span.start) else [span.word]
        end = span.end
    return [*found, PAUSE] if _PAUSES.search(piece, end) else found
