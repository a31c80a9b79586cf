"""Read what the user typed, and suggest what they may have meant."""

import difflib
import re

from ..errors import OffermapError
from ..text.cleaning import plain_text
from ..text.lexicon import LETTER_TERMS
from ..text.scanner import ACRONYMS, BREAK, PAUSE, forms_of, lowered, unaccented
from .full_text import UNKNOWN, FullText

SUGGESTIONS = 3  # after "Did you mean"
MIN_LIKENESS = 0.8  # difflib's ratio; one slip in a word of five letters
QUOTED_LENGTH = 60  # characters of a query in a message, since it may be a whole CV
_SHORT_NAME = re.compile(rf"\b(?:{'|'.join([*sorted(ACRONYMS), *LETTER_TERMS]).lower()})\b(?!['’])")


class UnknownWords(OffermapError):
    """Nothing that was typed is in the offers."""

    def __init__(self, typed: str, suggestions: list[str]):
        shown = typed if len(typed) <= QUOTED_LENGTH else f"{typed[:QUOTED_LENGTH]}…"
        meant = " or ".join(f"“{word}”" for word in suggestions)
        super().__init__(f"No offer holds “{shown}”. " + (f"Did you mean {meant}?" if meant else "Try other words."))
        self.suggestions = suggestions


def typed_words(text: str) -> list[str]:
    """The words and pauses of a query, in lower case unless a capital matters."""
    forms = [form for form in forms_of(plain_text(with_acronyms(text))) if form != BREAK]
    if not set(forms) - {PAUSE}:
        raise OffermapError("There is no word to look for. Type at least one.")
    return [form if len(form) == 1 else lowered(form) for form in forms]


def with_acronyms(text: str) -> str:
    """Someone who types no capitals means "IT" by "it", and the language by "c"."""
    return _SHORT_NAME.sub(lambda found: found[0].upper(), text) if text.islower() else text


def close_spellings(text: FullText, word: str) -> list[str]:
    """The offers' words that look most like this one."""
    usual = {
        unaccented(spelling): spelling
        for spelling in text.spellings[text.meaningful]
        if abs(len(spelling) - len(word)) <= 2 and (spelling[0] == word[0] or spelling[1:3] == word[1:3])
    }
    return [usual[close] for close in difflib.get_close_matches(unaccented(word), usual, SUGGESTIONS, MIN_LIKENESS)]


def respellings(text: FullText, words: list[str]) -> list[str]:
    """What may have been meant: the words, with close spellings in place of the unknown ones."""
    if len(words) == 1:
        return close_spellings(text, words[0])
    unknown = [word for word in words if text.number(word) == UNKNOWN]
    if len(unknown) > SUGGESTIONS:
        return []
    choices = [close_spellings(text, word) if word in unknown else [word] for word in words]
    respelt = [close[0] for close in choices if close]
    return [" ".join(respelt)] if set(respelt) - set(words) else []
