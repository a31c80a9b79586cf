"""Which offers are in the file, which match a search, and what was made of their text?"""

from collections.abc import Callable

import numpy as np
import pandas as pd
import streamlit as st

from offermap.core.analysis import Analysis
from offermap.core.describe.contrasts import largest_groups
from offermap.core.describe.grouping import group_by
from offermap.core.phrasing import counted
from offermap.dashboard.charts.counts import BAR, count_bars, suggestion_curve
from offermap.dashboard.charts.palette import label_scale
from offermap.dashboard.components import preprocessing, search
from offermap.dashboard.components.charts import clicked, show_chart
from offermap.dashboard.components.markdown import escape_markdown
from offermap.dashboard.components.nomenclature import show_occupations
from offermap.dashboard.components.reader import show_offers
from offermap.dashboard.components.widgets import show_open_tab
from offermap.dashboard.session import state

MOST_BARS = 40


def show_labels(analysis: Analysis) -> None:
    labels, unit = group_by(analysis, "label"), analysis.scope.unit
    counts = largest_groups(analysis, "label")
    if counts.empty:
        st.info("These offers have no labels. If a column holds categories, choose it as the label on the Data page.")
        return
    st.markdown(
        f"{counts.sum():,} of {analysis.weights.sum():,} {unit} carry one of {counted(len(counts), 'label')}"
        f"{f'; the {MOST_BARS} commonest are drawn' * (len(counts) > MOST_BARS)}. Click a bar to read its offers."
    )
    if bar := clicked(count_bars(counts.head(MOST_BARS), label_scale(labels.names)), BAR):
        show_offers(analysis, labels.rows(bar["name"]), key="label_offers")


def show_suggestion(analysis: Analysis) -> None:
    suggestion = analysis.suggestion
    assert suggestion
    st.markdown(
        f"With no short list of labels to follow, offermap suggests **{counted(suggestion.clusters, 'cluster')}**. "
        "It is a starting point: set another number in the sidebar for broader or finer kinds of job."
    )
    if len(suggestion.tried):
        curve = pd.DataFrame({"clusters": suggestion.tried, "score": suggestion.scores})
        show_chart(suggestion_curve(curve, suggestion.clusters))
        st.caption("The score says how clearly the offers fall into that many groups.")


def show_list(analysis: Analysis) -> None:
    show_offers(analysis, np.flatnonzero(analysis.in_scope), key="all_offers")


def show_file(analysis: Analysis) -> None:
    rows = analysis.in_scope
    placed = "all" if analysis.placed[rows].all() else f"{analysis.placed[rows].sum():,} of them"
    reposts = pd.Series(analysis.corpus.originals[rows]).duplicated(keep=False).sum()
    whole, clusters = "The file" if rows.all() else "This part of", np.unique(analysis.clusters[rows & analysis.placed])
    st.markdown(
        f"**{whole} {escape_markdown(analysis.offers.name)} holds {counted(int(rows.sum()), 'offer')}, "
        f"{placed} placed in {counted(len(clusters), 'cluster')}.** "
        + (f"The tab Reposts lists {reposts:,} that have nearly the same text as another." if reposts else "")
    )
    for notice in analysis.notices:
        st.info(escape_markdown(notice))

    sections: dict[str, Callable[[Analysis], None]] = {
        "All offers": show_list,
        "Labels": show_labels,
        "Occupations": show_occupations,
        "Reposts": preprocessing.show_reposts,
        "Boilerplate": preprocessing.show_boilerplate,
        "Words kept": preprocessing.show_words,
        "Other languages": preprocessing.show_foreign,
        "Not placed": preprocessing.show_unplaced,
    }
    if analysis.suggestion:
        sections["Number of clusters"] = show_suggestion
    show_open_tab("offers_tab", sections, analysis)


st.title("Which offers are in the file?")
if query := search.ask():
    search.show_search(state.current(), query)
else:
    show_file(state.current())
