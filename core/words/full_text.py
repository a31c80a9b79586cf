"""Every word of every part of the offers, in order: the view that search and word relations read."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from ..analysis import Analysis
from ..batches import in_batches
from ..cache import derived
from ..text.lexicon import LETTER_TERMS, Lexicon, lexicon
from ..text.scanner import lowered, unaccented
from ..text.stems import Stemmed, stem_parts, usual_spellings, word_frequencies
from ..text.stream import PAUSE_ID, Stream
from ..text.tokens import Tokens

MIN_LANGUAGE_SHARE = 0.05  # of the offers, above which a language's stop words would be proposed as related words
UNKNOWN = -1


@dataclass(frozen=True, eq=False)
class Pattern:
    """Some words in a row, to be found among forms."""

    numbers: tuple[int, ...]
    number_of_form: np.ndarray  # (forms,) equal for the forms that count as one word

    def find(self, forms: Stream) -> np.ndarray:
        """The positions at which it starts."""
        return forms.through(self.number_of_form).find(self.numbers)


@dataclass(frozen=True, eq=False)
class FullText:
    """All the offers' words under the main language's stems, so that a query needs no language of its own."""

    title: Stemmed  # an offer that a filter leaves out has no words
    whole: Stemmed  # every role, the title first, as one text for each offer
    spellings: np.ndarray  # (stems,) the usual way to write each
    used: np.ndarray  # (stems,) in an offer that passes the filters, or punctuation
    meaningful: np.ndarray  # (stems,) not a stop word, a number or punctuation
    language: str

    @property
    def lexicon(self) -> Lexicon:
        """That of the main language."""
        return lexicon(self.language)

    @property
    def tokens(self) -> Tokens:
        """Those of `whole`."""
        return self.whole.tokens

    @property
    def stems(self) -> np.ndarray:
        """The number of each form's stem."""
        return self.whole.stem_of_form[0]

    @cached_property
    def _numbers(self) -> dict[str, int]:
        return {stem: number for number, stem in enumerate(self.whole.keys.tolist()) if self.used[number]}

    @cached_property
    def _plain_words(self) -> tuple[np.ndarray, pd.Index]:
        """Each form's number among the words without capitals or accents, and those words."""
        words = self.lexicon
        numbers, plain = pd.factorize(np.array([_plain(form, words) for form in self.tokens.words.forms], object))
        return numbers.astype(np.int32), pd.Index(plain, dtype=object)

    def number(self, word: str) -> int:
        """The number of a word's stem, or UNKNOWN if no offer holds it."""
        return self._numbers.get(_stem(word, self.lexicon), UNKNOWN)

    def as_typed(self, words: Sequence[str]) -> Pattern:
        """These very words, whatever their capitals and accents."""
        numbers, plain = self._plain_words
        return Pattern(tuple(plain.get_indexer([_plain(word, self.lexicon) for word in words])), numbers)

    def in_any_form(self, words: Sequence[str]) -> Pattern:
        """These words, or any with the same stems."""
        return Pattern(tuple(map(self.number, words)), self.stems)

    def occurrences(self, pattern: Pattern) -> tuple[np.ndarray, np.ndarray]:
        """The row of each occurrence of a pattern, and its forms as an (occurrences, words) array."""

        def read(rows: slice) -> tuple[np.ndarray, np.ndarray]:
            forms = self.tokens.take(rows)
            starts = pattern.find(forms)
            return rows.start + forms.rows_at(starts), forms.ids[starts[:, None] + np.arange(len(pattern.numbers))]

        rows, forms = zip(*in_batches(read, len(self.tokens)), strict=True)
        return np.concatenate(rows), np.concatenate(forms)


@derived("corpus")
def full_text(analysis: Analysis) -> FullText:
    """The words of all the roles of text, whichever the clusters were made from."""
    corpus, text = analysis.corpus, analysis.corpus.text
    words = lexicon(corpus.vocabulary.language)
    tokens = [part.only(corpus.included) for part in (text.part("title"), text.joined(*text.roles))]
    one_language = pd.Categorical.from_codes(np.zeros(len(text), np.int8), [corpus.vocabulary.language])
    title, whole = stem_parts(tokens, one_language, lambda _: lambda form: _stem(form, words))
    frequencies = word_frequencies([whole])
    spellings = usual_spellings(frequencies, whole.keys)

    shares = pd.Series(corpus.languages).value_counts(normalize=True)
    lexicons = {words, *map(lexicon, shares.index[shares >= MIN_LANGUAGE_SHARE])}
    used = np.isin(np.arange(len(spellings)), [PAUSE_ID, *frequencies.stem.unique()])
    meaningful = used.copy()
    for known in lexicons:
        meaningful &= [known.term(word) is not None or word in LETTER_TERMS for word in spellings]
    meaningful &= ~whole.keys.isin([f"{letter}'" for letter in LETTER_TERMS])
    return FullText(title, whole, spellings, used, meaningful, corpus.vocabulary.language)


def _stem(form: str, words: Lexicon) -> str:
    return _plain(form, words) if form in LETTER_TERMS else words.stem(form) or form


def _plain(form: str, words: Lexicon) -> str:
    """The c of the French "c'est" is kept apart from the language C."""
    return f"{form}'" if form in LETTER_TERMS and form in words.stop_words else unaccented(lowered(form))
