"""Tell a file's language, and each offer's, by counting stop words."""

import numpy as np

from .lexicon import stop_words
from .scanner import unaccented
from .tokens import Tokens

DETECTED = ("en", "fr", "de", "es", "it", "nl", "pt")
NAMES = dict(zip(DETECTED, ("English", "French", "German", "Spanish", "Italian", "Dutch", "Portuguese"), strict=True))
EVIDENCE = 4  # stop words beyond the ratio, since a list of skills holds a few of any language
RATIO = 1.5  # neighbouring languages share many stop words


def find_languages(parts: list[Tokens], asked: str | None) -> tuple[str, np.ndarray]:
    """The main language, and for each offer its own if that clearly differs, else ""."""
    candidates = list(dict.fromkeys([asked or DETECTED[0], *DETECTED]))
    hits = np.sum([_stop_word_hits(tokens, candidates) for tokens in parts], axis=0)
    totals = hits.sum(axis=0, dtype=float)
    # English and French are expected, so another language must be clearly ahead.
    totals[2:] = (totals[2:] - EVIDENCE) / RATIO
    main = 0 if asked else int(totals.argmax())
    foreign = hits.max(axis=1) >= RATIO * hits[:, main] + EVIDENCE
    return candidates[main], np.where(foreign, np.array(candidates)[hits.argmax(axis=1)], "")


def language_name(code: str) -> str:
    return NAMES.get(code, code)


def _stop_word_hits(tokens: Tokens, candidates: list[str]) -> np.ndarray:
    lists = [stop_words(language) for language in candidates]
    listed = frozenset().union(*lists)
    marks = np.zeros((len(tokens.words), len(lists)), np.float32)
    for index, word in enumerate(map(unaccented, tokens.words)):
        if word in listed and len(word) > 1:
            marks[index] = [word in words for words in lists]
    return tokens.add_up(marks)
