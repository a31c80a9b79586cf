"""Which words of a language are terms, and the stem that each shares with its other forms."""

import gzip
import json
import re
from collections.abc import Callable, Iterable
from functools import cache, lru_cache
from threading import Lock

import Stemmer

from .scanner import BREAK, lowered, unaccented, words_of
from .stop_words import package_folder, stop_words

# English and French are stemmed lightly, from spaCy's tables of lemmas. These miss many plurals and feminines, and send
# some nouns to a verb ("ressources" to "ressourcer"), so a few endings go too.
ENDINGS = {
    "en": [(r"(?<=\w\w[^sui])s$", "")],
    "fr": [
        (r"(?<=\w{3})[sx]$", ""),
        (r"(?<=\w{3})(?:euse|eure)$", "eur"),
        (r"(?<=\w{3})trice$", "teur"),
        (r"(?<=\w{3})ive$", "if"),
        (r"(?<=\w{3}e)([nl])\1e$", r"\1"),
        (r"(?<=\w{4})(?:ere|er|ee|e)$", ""),
    ],
}
MIN_STEMMED = 4  # letters; a shorter word is more often an acronym, such as GIS, than a plural
LETTER_TERMS = ("c", "r")  # programming languages
NOT_A_TERM = re.compile(
    r""".?                                          # a lone letter
      | \d\d.* | [\W\d]* | \d(?:st|nd|rd|th|er|e|eme|h|k|am|pm)
      | .{41,} | .+\.com
      | [\u3041-\u309f]+                            # hiragana, in which Japanese writes its grammar
    """,
    re.VERBOSE,
)
REMEMBERED_WORDS = 2**17  # each batch of a large file, and each change of setting, meets the same words again


class Lexicon:
    """A language's stop words and stems. Words may be given with any capitals, and with or without accents."""

    def __init__(self, stop_words: frozenset[str], stemmer: Callable[[str], str], lemmas: dict[str, str]) -> None:
        self.stop_words = stop_words
        self.lemmas = lemmas
        self._stemmer = lru_cache(REMEMBERED_WORDS)(stemmer)

    def stem(self, word: str) -> str:
        """The key that a word shares with its other forms."""
        word = lowered(word)
        return self._stemmer(word) if len(word) >= MIN_STEMMED else unaccented(word)

    def term(self, word: str) -> str | None:
        """The word's stem, or None for a stop word, a number or a lone letter."""
        plain = unaccented(lowered(word))
        if plain in LETTER_TERMS:
            return plain if word.isupper() or plain not in self.stop_words else None
        return None if plain in self.stop_words or NOT_A_TERM.fullmatch(plain) else self.stem(word)

    def is_stop_word(self, word: str) -> bool:
        """The languages C and R are none, though French lists “c”."""
        return unaccented(lowered(word)) in self.stop_words and word.lower() not in LETTER_TERMS

    def stems_in(self, texts: Iterable[str]) -> set[str]:
        """The stems of all the words of some texts."""
        return {self.stem(word) for text in texts for word in words_of(text)}

    def ignored_stems(self, ignored: Iterable[str]) -> set[str]:
        """The stems of the lone words among things to ignore. A phrase is ignored only where it is whole."""
        return {self.stem(words[0]) for words in map(spoken_words, ignored) if len(words) == 1}


def spoken_words(text: str) -> list[str]:
    """The words of a name or a phrase, whatever its punctuation."""
    return [word for word in words_of(text) if word != BREAK]


TAGGED = Lexicon(frozenset(), unaccented, {})  # the tagger has already chosen the words and found their lemmas


@cache
def lexicon(language: str, with_snowball: bool = True) -> Lexicon:
    """The lexicon of any language. One with no stop list or no stemmer keeps its words as they are."""
    if with_snowball and language not in ENDINGS and (snowball := _snowball(language)):
        return Lexicon(stop_words(language), snowball, {})
    lemmas = _lemmas(language)
    endings = [(re.compile(ending), replacement) for ending, replacement in ENDINGS.get(language, [])]

    def light_stem(word: str) -> str:
        plain = unaccented(word)
        stem = lemmas.get(plain, plain)
        if stem.isalpha():
            for ending, replacement in endings:
                stem = ending.sub(replacement, stem)
        return stem

    return Lexicon(stop_words(language), light_stem, lemmas)


def _snowball(language: str) -> Callable[[str], str] | None:
    try:
        stemmer, lock = Stemmer.Stemmer(language, 0), Lock()  # it has state, which threads must not share
    except KeyError:
        return None

    def stem(word: str) -> str:
        plain = unaccented(word)
        with lock:  # people leave accents out, but the mark on a Russian й is no accent
            return unaccented(stemmer.stemWord(plain if plain.isascii() else word)) if plain.isalpha() else plain

    return stem


def _lemmas(language: str) -> dict[str, str]:
    path = package_folder("spacy_lookups_data") / "data" / f"{language}_lemma_lookup.json.gz"
    if not path.exists():
        return {}
    table = json.loads(unaccented(gzip.decompress(path.read_bytes()).decode()).lower())
    return {form: lemma if isinstance(lemma, str) else lemma[0] for form, lemma in table.items()}
