"""Turn descriptions written in HTML or Markdown, or garbled on their way, into plain text.

Tags span white space, so they go from whole texts. The other marks do not, so the tokeniser mends each distinct piece
of text once.
"""

import html
import re
from functools import lru_cache

import pyarrow as pa
import pyarrow.compute as pc

ATTRIBUTES = r"(?:\s[^<>]*)?/?>"
BLOCKS = "p|div|br|hr|li|ul|ol|dl|dt|dd|h[1-6]|table|tbody|thead|tr|td|th|section|article|header|footer|blockquote|pre"
INLINE = "a|b|i|u|em|strong|span|font|small|big|sup|sub|mark|code|img|center|html|head|body|meta|[a-z]:[a-z]+"
NAME = r"[a-zA-Z][\w:.-]*"
# An unknown tag goes only if it is closed or has attributes, so that "<Python>" and "salary <b 40k" keep their words.
CLOSED_TAG = (rf"<{NAME}>([^<>]*)</{NAME}>", r"\1")
TAG_REWRITES = (
    (r"(?is)<!--.*?-->|<!doctype[^>]*>|<style[\s>].*?</style>|<script[\s>].*?</script>", " "),
    (rf"(?i)</?(?:{BLOCKS}){ATTRIBUTES}", "\n"),
    (rf"(?i)</?(?:{INLINE}){ATTRIBUTES}", ""),
    CLOSED_TAG,
    CLOSED_TAG,  # one inside another
    (rf"</{NAME}>|<{NAME}\s*/>|<{NAME}\s+[\w-]+=[^<>]*>", ""),
)

ENTITY = r"&#?\w{2,8};"
EXCEL_RETURN = "_x000[dD]_"  # what some readers of workbooks leave of a carriage return
# UTF-8 that was read as Windows-1252, as in "Divisionâ€™s": a first byte, then a following one.
MOJIBAKE = "[Â-ð][\x80-¿€‚ƒ„…†‡ˆ‰Š‹ŒŽ‘’“”•–—˜™š›œžŸ]|Ã |Â "
FLAW = rf"{ENTITY}|\\|{EXCEL_RETURN}|{MOJIBAKE}"

_FLAW, _ENTITY = re.compile(FLAW), re.compile(ENTITY)
_GARBLED_PIECE = re.compile(rf"(?<![^\0- ])(?=[^\0- ]*?(?:{MOJIBAKE}))[^\0- ]+ ?")
_MENDS = (
    (re.compile(r"(?<!\\)\\++(?=[!-/:-@\[\]-`{-~])"), ""),  # Markdown's escapes, however often they were doubled
    (re.compile(r"(?<!\\)\\++(?:r\\++n|[rn])"), "\n"),
    (re.compile(rf"(?<!\\)\\++t|{EXCEL_RETURN}"), " "),
)


def plain_texts(texts: pa.Array) -> pa.Array:
    """The texts as they are shown and analysed: without markup, and with garbled characters repaired."""
    texts = without_tags(texts)
    flawed = pc.match_substring_regex(texts, FLAW)
    repaired = [mended(text) for text in texts.filter(flawed).to_pylist()]
    return pc.replace_with_mask(texts, flawed, pa.array(repaired, texts.type)) if repaired else texts


def plain_text(text: str) -> str:
    """One text as it is shown and analysed."""
    return plain_texts(pa.array([text], pa.large_string()))[0].as_py()


def without_tags(texts: pa.Array) -> pa.Array:
    """The texts without their HTML tags, escaped or not. A block ends its line."""
    # Two patterns that each start with one character are found many times faster than their union.
    marked = pc.or_(pc.match_substring_regex(texts, "<[a-zA-Z/!]"), pc.match_substring_regex(texts, "&lt;[a-zA-Z/!]"))
    if not pc.any(marked).as_py():
        return texts
    cleaned = texts.filter(marked)
    for pattern, replacement in (("&lt;", "<"), ("&gt;", ">"), *TAG_REWRITES):
        cleaned = pc.replace_substring_regex(cleaned, pattern, replacement)
    return pc.replace_with_mask(texts, marked, cleaned)


def mended(text: str) -> str:
    """The text with its entities and escapes read, and its mojibake repaired."""
    if not _FLAW.search(text):
        return text
    for _ in range(2):  # job boards escape text that was already escaped
        text = _ENTITY.sub(lambda entity: html.unescape(entity[0]), text)
    for pattern, replacement in _MENDS:
        text = pattern.sub(replacement, text)
    return text if text.isascii() else _GARBLED_PIECE.sub(lambda piece: _repaired(piece[0]), text)


@lru_cache(2**12)
def _repaired(piece: str) -> str:
    import ftfy

    # The closing quote, the no-break space and à often lose their last byte, which leaves ftfy nothing to go by.
    piece = re.sub("â€(?![\x80-\uffff])", "”", piece)
    piece = re.sub("(?<![A-Z])Â(?= )", "", piece)
    piece = re.sub("(?<![A-Z])Ã(?= )", "Ã\xa0", piece)
    return ftfy.fix_encoding(piece)
