"""spaCy's stop words and lookup lemmas, read as data: importing spaCy would take longer than most analyses."""

import gzip
import json
import re
import runpy
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from importlib.util import find_spec
from pathlib import Path

from ..errors import OffermapError
from .scanner import unaccented, words_of

UNSPACED = {"ja", "th", "zh"}
# The tables miss many plurals and feminines, and send some nouns to a verb ("ressources" to "ressourcer").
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
NOT_A_TERM = re.compile(r".?|\d\d.*|[\W\d]*|.{41,}|\d(?:st|nd|rd|th|er|e|eme|h|k|am|pm)")


@dataclass(frozen=True, eq=False)
class Lexicon:
    stop_words: frozenset[str]
    lemmas: dict[str, str]
    endings: list[tuple[re.Pattern[str], str]]

    def stem(self, word: str) -> str:
        """The key that a word shares with its other forms, with or without accents."""
        plain = unaccented(word)
        stem = self.lemmas.get(plain, plain)
        if stem.isalpha():
            for ending, replacement in self.endings:
                stem = ending.sub(replacement, stem)
        return stem

    def stems_in(self, texts: Iterable[str]) -> set[str]:
        return {self.stem(word) for text in texts for word in words_of(text)}

    def term(self, word: str) -> str | None:
        """The word's stem, or None for a stop word, a number or a lone letter."""
        plain = unaccented(word)
        return None if plain in self.stop_words or NOT_A_TERM.fullmatch(plain) else self.stem(plain)


def lexicon(language: str, tagged: bool = False) -> Lexicon:
    """For `tagged` text, the tagger has already chosen the words and found their lemmas."""
    if tagged:
        return Lexicon(frozenset(), {}, [])
    endings = [(re.compile(ending), replacement) for ending, replacement in ENDINGS.get(language, [])]
    return Lexicon(stop_words(language), _lemmas(language), endings)


@cache
def languages() -> list[str]:
    return sorted({path.parent.name for path in _folder("spacy").glob("lang/*/stop_words.py")} - UNSPACED)


@cache
def stop_words(language: str) -> frozenset[str]:
    if language not in languages():
        raise OffermapError(
            f"The language “{language}” is not supported. Give a code, such as en or fr, "
            f"among: {', '.join(languages())}."
        )
    listed = runpy.run_path(str(_folder("spacy") / "lang" / language / "stop_words.py"))["STOP_WORDS"]
    return frozenset(unaccented(word.strip("'’‘")) for word in listed)


@cache
def _lemmas(language: str) -> dict[str, str]:
    path = _folder("spacy_lookups_data") / "data" / f"{language}_lemma_lookup.json.gz"
    if not path.exists():
        return {}
    table = json.loads(unaccented(gzip.decompress(path.read_bytes()).decode()).lower())
    return {form: lemma if isinstance(lemma, str) else lemma[0] for form, lemma in table.items()}


def _folder(package: str) -> Path:
    spec = find_spec(package)
    if spec is None or spec.origin is None:
        raise OffermapError(f"The package {package} is missing. Install it with: pip install {package}")
    return Path(spec.origin).parent
