"""How an offer is named in a list, on hover and in the report, and how words are marked in its text."""

from collections.abc import Collection
from html import escape

import numpy as np
import pandas as pd
import pyarrow.compute as pc

from offermap.core.analysis import Analysis
from offermap.core.offers import Offers
from offermap.core.text.cleaning import plain_texts
from offermap.core.text.lexicon import lexicon
from offermap.core.text.scanner import scan

HEADLINE = 120


def describing_columns(analysis: Analysis, rows: np.ndarray) -> pd.DataFrame:
    """What says at a glance which offers these are."""
    names = [analysis.names.get(number, "") for number in analysis.clusters[rows]]
    table = pd.DataFrame({"Offer": headlines(analysis, rows), "Cluster": names}, dtype="str")
    if len(analysis.labels.categories):
        table["Label"] = pd.Series(analysis.labels[rows]).astype("str").fillna("")
    return table


def highlighted(text: str, words: Collection[str], language: str) -> str:
    """The text as HTML, with every form of these words marked. Stop words never are; numbers and letters may be."""
    known = lexicon(language)
    stems = {known.stem(word) for word in words if not known.is_stop_word(word)}
    html, done = "", 0
    for word, start, end in scan(text):
        if known.stem(word) in stems and not known.is_stop_word(word):
            html += f"{escape(text[done:start])}<mark>{escape(text[start:end])}</mark>"
            done = end
    return html + escape(text[done:])


def headlines(analysis: Analysis, rows: np.ndarray) -> list[str]:
    return headlines_of(analysis.offers, analysis.settings.text.parts, rows)


def headlines_of(offers: Offers, parts: tuple[str, ...], rows: np.ndarray) -> list[str]:
    """Each offer's title or, failing that, the opening of its text."""
    chosen = offers.take_roles(rows)
    titles, bodies = chosen.part("title"), chosen.body(parts)
    texts = pc.if_else(pc.equal(pc.utf8_trim_whitespace(titles), ""), bodies, titles)
    texts = plain_texts(pc.utf8_slice_codeunits(texts, 0, 8 * HEADLINE).combine_chunks())
    lines = (" ".join(text.split()) or "(no text)" for text in texts.to_pylist())
    return [line if len(line) <= HEADLINE else line[: HEADLINE - 1] + "…" for line in lines]
