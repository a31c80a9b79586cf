"""A list of offers, any of which opens to its full text, the terms that placed it and its nearest offers."""

from collections.abc import Collection

import numpy as np
import pandas as pd
import streamlit as st

from offermap.core.analysis import Analysis
from offermap.core.describe.explanation import placing_terms
from offermap.core.describe.neighbours import nearest_offers
from offermap.core.offers import Offers
from offermap.core.placement import placement_table
from offermap.core.settings import PARTS
from offermap.core.text.cleaning import plain_text
from offermap.dashboard.charts.listing import describing_columns, headlines, highlighted
from offermap.dashboard.components.markdown import escape_markdown, quoted
from offermap.dashboard.components.moving import move_control
from offermap.dashboard.components.occupation import show_occupation
from offermap.dashboard.components.tables import LISTED, cap_notice, pick_row
from offermap.dashboard.report.captions import title_of

STYLE = """<style>
.offer-text {white-space: pre-line; overflow-wrap: anywhere; max-height: 24rem; overflow-y: auto; line-height: 1.55}
.offer-text {border-block: 1px solid #80849540; padding-top: 0.5rem}
</style>"""


@st.fragment
def show_offers(
    analysis: Analysis, rows: np.ndarray, key: str, extra: pd.DataFrame | None = None, marked: Collection[str] = ()
) -> None:
    """`extra` has one row for each of `rows`, and its columns follow the offer's title.

    In an offer's text, the `marked` words stand out, or else the terms that placed it.
    """
    rows = np.asarray(rows, int)
    if not len(rows):
        st.caption("There are no offers to list.")
        return
    if len(rows) == 1 and extra is None:
        row: int | None = int(rows[0])
    else:
        clusters = np.unique(analysis.clusters[rows])
        shared = analysis.names.get(clusters[0]) if len(clusters) == 1 < len(rows) else None
        where = f"All are in {quoted(shared)}. " if shared else ""  # which leaves the titles more room
        st.caption(f"{cap_notice(len(rows))}{where}Click an offer to read it.")
        row = _choose(analysis, rows[:LISTED], key, extra, with_cluster=not shared)
    while row is not None:  # a click on a nearest offer opens it underneath
        key = f"{key}_then"
        with st.container(border=True):
            row = _show_offer(analysis, row, key, marked)


def show_text(analysis: Analysis, offer: Offers, terms: Collection[str] = (), sought: Collection[str] = ()) -> None:
    """One offer's parts, with the `sought` words marked in all of them, or else the terms in those that were read."""
    read, language = analysis.settings.text.parts, analysis.corpus.vocabulary.language
    paragraphs = []
    for part in PARTS:
        if text := plain_text(offer.part(part)[0].as_py()).strip():
            heading = title_of(part) + ("" if part in read else " (not used for the clusters)")
            body = highlighted(text, sought or (terms if part in read else ()), language)
            paragraphs.append(f"<p><small><b>{heading}</b></small><br>{body}</p>")
    st.html(f'{STYLE}<div class="offer-text" tabindex="0">{"".join(paragraphs)}</div>')


def _choose(
    analysis: Analysis, rows: np.ndarray, key: str, extra: pd.DataFrame | None = None, with_cluster: bool = True
) -> int | None:
    table = describing_columns(analysis, rows)
    if not with_cluster:
        table = table.drop(columns="Cluster")
    if extra is not None:
        extra = extra.iloc[: len(rows)].reset_index(drop=True)
        ours = table.drop(columns=extra.columns, errors="ignore")
        table = pd.concat([ours.filter(["Offer"]), extra, ours.drop(columns="Offer", errors="ignore")], axis=1)
    width = {1: None, 2: 540, 3: 340}.get(len(table.columns), 260)
    return pick_row(table, rows, key, {"Offer": st.column_config.TextColumn(width=width)})


def _show_offer(analysis: Analysis, row: int, key: str, marked: Collection[str]) -> int | None:
    """Returns the nearest offer that the reader clicked, if any."""
    rows = np.array([row])
    offer, label = analysis.offers.take_roles(rows), analysis.labels[row]
    terms = placing_terms(analysis, row)
    st.subheader(escape_markdown(headlines(analysis, rows)[0]))
    facts = [label if pd.notna(label) else "", *(offer.part(role)[0].as_py() for role in ("company", "date"))]
    st.caption(escape_markdown(" · ".join([f"Offer {row + 1:,}", *filter(str.strip, facts)])))
    if analysis.placed[row]:
        why = f", mostly for these terms: {escape_markdown(', '.join(terms))}" if terms else ""
        path = f"{analysis.names[analysis.clusters[row]]} › {analysis.subcluster(analysis.subclusters[row]).name}"
        with st.container(horizontal=True, vertical_alignment="center"):
            st.markdown(f"It is in **{escape_markdown(path)}**{why}.")
            move_control(analysis, rows, key)
    else:
        corpus = analysis.corpus
        placement = placement_table(
            analysis.subclusters[rows], analysis.partition, corpus.counts[rows], corpus.included[rows]
        )
        st.markdown(f"It is in no cluster: {placement.unplaced_reason[0]}.")

    show_occupation(analysis, row, key)

    show_text(analysis, offer, terms, marked)

    nearest = nearest_offers(analysis, row)
    if not len(nearest):
        return None
    st.markdown("**Offers like this one**")
    return _choose(analysis, nearest, key)
