"""Turn descriptions written in HTML, or with escaped line breaks, into plain text."""

import html

import pyarrow as pa
import pyarrow.compute as pc

ENTITY = r"&#?\w{2,8};"
EXCEL_RETURN = "_x000[dD]_"  # what some readers of workbooks leave of a carriage return
MARKUP = rf"<[a-zA-Z/!]|\\[nrt]|{ENTITY}|{EXCEL_RETURN}"
ATTRIBUTES = r"(?:\s[^<>]*)?/?>"
BLOCKS = "p|div|br|hr|li|ul|ol|dl|dt|dd|h[1-6]|table|tbody|thead|tr|td|th|section|article|header|footer|blockquote|pre"
INLINE = "a|b|i|u|em|strong|span|font|small|big|sup|sub|mark|code|img|center|html|head|body|meta|[a-z]:[a-z]+"
# Only known tags go, so that "<Python>" and "salary <b 40k" keep their words.
REWRITES = (
    (r"(?is)<!--.*?-->|<!doctype[^>]*>|<style[\s>].*?</style>|<script[\s>].*?</script>", " "),
    (rf"(?i)</?(?:{BLOCKS}){ATTRIBUTES}|(?-i:(?:\\r)?\\n|\\r)", "\n"),
    (rf"(?i)</?(?:{INLINE}){ATTRIBUTES}|</\w+>|<\w+\s+[\w-]+=[^<>]*>", ""),
    (rf"\\t|{EXCEL_RETURN}", " "),
)


def plain_texts(texts: pa.Array) -> pa.Array:
    marked = pc.match_substring_regex(texts, MARKUP)
    if not pc.any(marked).as_py():
        return texts
    # Some job boards escape their HTML, so entities are read before the tags, and again for those that remain.
    cleaned = _unescaped(texts.filter(marked))
    for pattern, replacement in REWRITES:
        cleaned = pc.replace_substring_regex(cleaned, pattern, replacement)
    return pc.replace_with_mask(texts, marked, _unescaped(cleaned))


def plain_text(text: str) -> str:
    return plain_texts(pa.array([text], pa.large_string()))[0].as_py()


def _unescaped(texts: pa.Array) -> pa.Array:
    escaped = pc.match_substring_regex(texts, ENTITY)
    decoded = [html.unescape(text) for text in texts.filter(escaped).to_pylist()]
    return pc.replace_with_mask(texts, escaped, pa.array(decoded, texts.type))
