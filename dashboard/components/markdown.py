"""Keep users' text as text where Streamlit reads Markdown."""

import re

_PUNCTUATION = re.compile(r"[!-/:-@\[-`{-~]")
# Streamlit finds links, emoji, icons and arrows after escapes are undone; a word joiner breaks them unseen.
_SHORTHAND = re.compile(r"(?<=[:@])(?=\S)|(?<=www)(?=\.)|(?<=[<>~-])(?=[-=>]+(?!\S))", re.IGNORECASE)


def escape_markdown(text: object) -> str:
    """Users' text on one line, safe wherever Streamlit reads Markdown: headings, captions, labels, messages."""
    return _PUNCTUATION.sub(r"\\\g<0>", _SHORTHAND.sub("\u2060", " ".join(str(text).split())))


def quoted(name: object) -> str:
    """A label or a cluster's name, for a sentence in Markdown."""
    return f"“{escape_markdown(name)}”"
