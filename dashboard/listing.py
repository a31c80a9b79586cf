"""How an offer is named in a list, on hover and in the report."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pyarrow.compute as pc

from offermap.core.analysis import Analysis
from offermap.core.text.cleaning import plain_texts
from offermap.core.text.vocabulary import offer_texts

HEADLINE = 120


def describing_columns(analysis: Analysis, rows: np.ndarray) -> pd.DataFrame:
    """What says at a glance which offers these are."""
    names = [analysis.names.get(number, "") for number in analysis.clusters[rows]]
    table = pd.DataFrame({"Offer": headlines(analysis, rows), "Cluster": names}, dtype="str")
    if analysis.offers.columns.label:
        table["Label"] = pd.Series(analysis.offers.labels[rows]).astype("str").fillna("")
    return table


def headlines(analysis: Analysis, rows: np.ndarray) -> list[str]:
    """Each offer's title or, failing that, the opening of its text."""
    some = replace(analysis.offers, table=analysis.offers.table.iloc[rows])
    titles, bodies = offer_texts(some, analysis.settings.text.parts)
    texts = pc.if_else(pc.equal(pc.utf8_trim_whitespace(titles), ""), bodies, titles)
    texts = plain_texts(pc.utf8_slice_codeunits(texts, 0, 8 * HEADLINE).combine_chunks())
    lines = (" ".join(text.split()) or "(no text)" for text in texts.to_pylist())
    return [line if len(line) <= HEADLINE else line[: HEADLINE - 1] + "…" for line in lines]
