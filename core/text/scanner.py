"""What counts as a word, and where a sentence ends.

No rule looks across white space, so scanning a whole text and scanning its pieces one by one agree.
"""

import re
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

BREAK = ""  # stands among the words wherever a sentence ends
ACRONYMS = frozenset({"IT", "SI"})  # job families that are stop words in lower case

_MARKS = "\u00ad\u0300-\u036f\u0591-\u05c7\u064b-\u065f\u0900-\u0963\u0966-\u0dff"
_WORD = rf"(?:[^\W_âÂ]+|[{_MARKS}]|[âÂ](?![€\x80-\xbf]))+"  # â€™ and the like are garbled punctuation
_FEMININE = "e|ne|nne|enne|ienne|se|sse|euse|eure|rice|trice|drice|ice|ère|e\u0300re|ere|ière|iere|ive|ve|le|lle|te|fe"
_TOKEN = re.compile(
    rf"""
    (?P<name>(?i:c\+\+|[cf]\#|(?<!\w)(?:asp|vb|ado)?\.net\b|\b[a-z]{{1,12}}\.js\b|\b[a-z]{{1,2}}&[a-z]{{1,2}}\b))
  | (?i:https?://|www\.)\S*[\w/]                                                     # web address
  | (?<![\w.+-])[\w.+-]{{1,64}}@[\w.-]*\w                                            # e-mail address
  | (?<![\w.-])[\w.-]{{2,64}}\.(?:com|org|gov|edu|net|fr|eu|io|uk|ca|be|ch|ma)\b(?:/\S*\w)?
  | \b(?i:[hfmw][/-][hfmw](?:[/-](?:[dx]|nb))?|hf|fh)\b                              # H/F, m/f/d
  | â[€\x80]\S
  | (?P<word>{_WORD})
    (?: (?P<negation>(?<=[nN])['’][tT]\b)
      | (?i:\([.·-]?(?:{_FEMININE}|s)s?\)|[·•‧⋅./-](?:{_FEMININE})(?:[·.-]?s)?\b(?![\u0300-\u036f-]))+ )?
  | (?P<end>[.!?;…]+(?![a-z\d])|[\n¶•▪●■◦➢►*|])
    """,
    re.VERBOSE,
)
# "ResponsibilitiesManage" lost a line break; "JavaScript" and "PowerPoint" did not.
_GLUED = re.compile(r"(?:(?<=[a-zé]{6})|(?<=^[a-z]{5})|(?<=^[a-z]{4}))(?=[A-ZÉ][a-zé])")
_LIGATURES = str.maketrans({"œ": "oe", "æ": "ae"})
_ACCENTS = re.compile("[\u0300-\u036f]")


class Span(NamedTuple):
    word: str
    start: int
    end: int


def scan(text: str) -> Iterator[Span]:
    """The words of a plain text, in lower case, with a BREAK at each end of sentence."""
    for match in _TOKEN.finditer(text):
        start, end = match.span()
        if match["end"]:
            yield Span(BREAK, start, end)
        elif match["name"]:
            yield Span(match["name"].lower(), start, end)
        elif match["negation"]:
            yield Span(_spelling(match["word"][:-1] or "n"), start, end - 3)
            yield Span("not", end - 3, end)
        elif match["word"]:
            *glued, last = _GLUED.split(match["word"])
            for word in glued:
                yield Span(_spelling(word), start, start := start + len(word))
                yield Span(BREAK, start, start)
            yield Span(_spelling(last), start, end)


def words_of(text: str) -> list[str]:
    if text.isascii() and text.isalpha() and len(text) > 2 and text[1:].islower():
        return [text.lower()]  # most pieces of text are one plain word
    return [span.word for span in scan(text)]


def sentences_of(text: str) -> list[str]:
    """One entry for each BREAK and one for what follows the last, so some are empty."""
    ends = [span.end for span in scan(text) if span.word == BREAK]
    cuts = zip([0, *ends], [*ends, len(text)], strict=True)
    return [" ".join(text[start:end].split()).strip(" -–¶•▪●■◦➢►*|") for start, end in cuts]


def unaccented(text: str) -> str:
    if text.isascii():
        return text
    return _ACCENTS.sub("", unicodedata.normalize("NFD", text)).translate(_LIGATURES)


def _spelling(word: str) -> str:
    """In lower case and without soft hyphens; never empty, which would be a BREAK."""
    return word if word in ACRONYMS else unicodedata.normalize("NFKC", word).lower().replace("\u00ad", "") or "-"
