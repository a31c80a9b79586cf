"""What counts as a word, where a sentence pauses and where it ends.

No rule looks across white space, so scanning a whole text and scanning its pieces one by one agree.
"""

import re
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

BREAK = ""  # stands among the words wherever a sentence ends
PAUSE = ","  # stands at a comma, colon, bracket, slash or dash, so that "Python, Java" is no phrase
ACRONYMS = frozenset({"IT", "SI"})  # job families that are stop words in lower case

_MARKS = "\u00ad\u0300-\u036f\u0591-\u05c7\u064b-\u065f\u0900-\u0963\u0966-\u0dff\u0e31-\u0e3a\u0e47-\u0e4e"
_HAN, _HIRAGANA, _KATAKANA = "\u3005\u3400-\u9fff", "\u3041-\u309f", "\u30a1-\u30fa\u30fc\uff66-\uff9f"
_UNSPACED = _HAN + _HIRAGANA + _KATAKANA
_LETTER = rf"[^\W_{_UNSPACED}]"
_START, _END = rf"(?<!{_LETTER})", rf"(?!{_LETTER})"
_FEMININE = "e|ne|nne|enne|ienne|se|sse|euse|eure|rice|trice|drice|ice|ère|e\u0300re|ere|ière|iere|ive|ve|le|lle|te|fe"
DOMAINS = "com|org|gov|edu|net|fr|eu|uk|ca|be|ch|ma"
_TOKEN = re.compile(
    rf"""
    (?i:https?://|www\.)[!-~]*[\w/]                                                  # web address
  | (?<![\w.+-])[\w.+-]{{1,64}}@[\w.-]*\w                                            # e-mail address
  | (?P<name>(?i:
        c\+\+ | [cf]\# | {_START}(?:asp|vb|ado)?\.net{_END} | {_START}[a-z]{{1,12}}\.js{_END}
      | {_START}[a-z]{{1,2}}&[a-z]{{1,2}}{_END}                                      # R&D
      | (?<![\w.-])[a-z]{{2,20}}\.(?-i:io|IO|Io|ai|com)(?![\w/]|\.\w)                # Socket.IO, Salesforce.com
    ))
  | (?<![\w.-])[a-zA-Z\d_.-]{{2,64}}\.(?:{DOMAINS}|io)\b(?:/\S*\w)?                  # any other site
  | \b(?i:[hfmw][/-][hfmw](?:[/-](?:[dx]|nb))?|hf|fh)\b                              # H/F, m/f/d
  | (?P<elision>\b[cC](?=['’]\w))                                                    # "C'est" names no language
  | (?P<han>[{_HAN}]+)
  | (?P<kana>[{_HIRAGANA}]+|[{_KATAKANA}]+)
  | (?P<word>(?:{_LETTER}+|[{_MARKS}])+)
    (?: (?P<negation>(?<=[nN])['’][tT]\b)
      | (?i:\([.·-]?(?:{_FEMININE}|s|in|a)s?\)|[·•‧⋅./-](?:{_FEMININE})(?:[·.-]?s)?\b(?![\u0300-\u036f-]))+
      | (?<=[a-z]{{4}})(?:[*:_]|/-?)(?:in|innen|as?)\b(?!-) )?                       # Entwickler*in, vendedor/a
  | (?P<end>[.!?;…]+(?![a-z\d])|[\n¶•▪●■◦➢►*|。！？；])
  | (?P<pause>[,:()\[\]/，、：（）・]|(?<!\S)[-–—](?!\S))
    """,
    re.VERBOSE,
)
# "ResponsibilitiesManage" and "skillsAbility" lost a line break. The parts of a name, as in "ServiceNow" or
# "BusinessObjects", have a capital and at most eight letters.
_GLUED = re.compile(
    r"(?:(?<=[a-zé]{8})|" + "|".join(f"(?<=^[a-zé]{{{n}}})" for n in range(4, 8)) + r")(?=[A-ZÉ][a-zé])"
)
_ACCENTS = re.compile("[\u0300-\u036f]")
_BULLETS = " -–¶•▪●■◦➢►*|"


class Span(NamedTuple):
    """A token, and where it lies in its text."""

    word: str
    start: int
    end: int


def scan_forms(text: str) -> Iterator[Span]:
    """The tokens of a plain text: its words with their capitals, each PAUSE, and a BREAK at each end of sentence."""
    for match in _TOKEN.finditer(text):
        start, end = match.span()
        match match.lastgroup:
            case "word":
                *glued, last = _GLUED.split(match["word"])
                for word in glued:
                    yield Span(_normalised(word), start, start := start + len(word))
                    yield Span(BREAK, start, start)
                yield Span(_normalised(last), start, end)
            case "end":
                yield Span(BREAK, start, end)
            case "pause":
                yield Span(PAUSE, start, end)
            case "name" | "kana":
                yield Span(_normalised(match[0]), start, end)
            case "elision":
                yield Span("c", start, end)
            case "negation":
                yield Span(_normalised(match["word"][:-1] or "n"), start, end - 3)
                yield Span("not", end - 3, end)
            case "han":
                for word in _cut_han(match[0]):
                    yield Span(word, start, start := start + len(word))


def scan(text: str) -> Iterator[Span]:
    """The words of a plain text, in lower case, with a BREAK at each end of sentence."""
    return (Span(lowered(form), start, end) for form, start, end in scan_forms(text) if form != PAUSE)


def forms_of(text: str) -> list[str]:
    """The tokens of a plain text, as `scan_forms` finds them."""
    return [span.word for span in scan_forms(text)]


def words_of(text: str) -> list[str]:
    """The words and BREAKs of a plain text, as `scan` finds them."""
    return [span.word for span in scan(text)]


def sentences_of(text: str) -> list[str]:
    """One entry for each BREAK and one for what follows the last, so some are empty."""
    ends = [span.end for span in scan_forms(text) if span.word == BREAK]
    cuts = zip([0, *ends], [*ends, len(text)], strict=True)
    return [" ".join(text[start:end].split()).strip(_BULLETS) for start, end in cuts]


def lowered(form: str) -> str:
    """The word in lower case, unless its capitals make it another word."""
    return form if form in ACRONYMS else form.lower()


def unaccented(text: str) -> str:
    """The text without accents or ligatures."""
    if text.isascii():
        return text
    bare = _ACCENTS.sub("", unicodedata.normalize("NFD", text))
    return bare.replace("œ", "oe").replace("æ", "ae").replace("ß", "ss")


def _normalised(word: str) -> str:
    """Without soft hyphens or variant characters; never empty, which would be a BREAK."""
    return unicodedata.normalize("NFKC", word).replace("\u00ad", "") or "-"


def _cut_han(run: str) -> list[str]:
    """The words of a run of Chinese characters.

    Jieba's dictionary is of simplified Chinese. Japanese and traditional compounds mostly have two characters a word.
    """
    import rjieba

    is_simplified = b"?" not in run.encode("gb2312", errors="replace")
    return rjieba.cut(run) if is_simplified else [run[start : start + 2] for start in range(0, len(run), 2)]
