"""What is in the file, and what was made of it?"""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import numpy as np
import pandas as pd
import streamlit as st

from offermap.core.analysis import Analysis, analyse
from offermap.core.progress import Progress
from offermap.dashboard.charts.counts import BAR, count_bars, suggestion_curve
from offermap.dashboard.charts.palette import label_scale
from offermap.dashboard.components import preprocessing
from offermap.dashboard.components.reader import show_offers
from offermap.dashboard.components.widgets import bind_widget, clicked, counted, escape_markdown, show_open_tab
from offermap.dashboard.report.captions import title_of
from offermap.dashboard.session import state

MOST_BARS = 40
ROLE_HELP = {
    "title": "The job's name.",
    "description": "What the job is. It is read with the title.",
    "label": "The category that a recruiter gave. It sets the usual number of clusters, and never shapes them.",
    "profile": "The skills asked for. Read only if chosen in the expert settings.",
    "company_description": "About the employer. Read only if chosen in the expert settings.",
    "company": "The employer's name.",
    "date": "When the offer was posted.",
}


def choose_column(role: str, column: str | None) -> None:
    def change(old: Analysis, progress: Progress) -> Analysis:
        offers = old.offers.with_columns(**{role: column})
        _ = offers.labels  # too many labels must fail this change, rather than every page after it
        new = analyse(offers, old.settings, previous=old, progress=progress)
        return replace(new, tuned_on_labels=old.tuned_on_labels and role != "label")

    state.workspace().submit(change)


def show_columns(analysis: Analysis) -> None:
    st.caption("Each column's role was found from its name and content. Change any that is wrong.")
    offers, places = analysis.offers, st.columns(3) + st.columns(4)
    for place, (role, explanation) in zip(places, ROLE_HELP.items(), strict=True):
        place.selectbox(
            title_of(role),
            list(offers.table.columns),
            index=None,
            placeholder="None",
            help=explanation,
            **bind_widget(f"role_{role}", getattr(offers.columns, role), partial(choose_column, role)),
        )
    st.caption("The file's first rows:")
    first = {name: offers.text(name)[:8].to_pylist() for name in offers.table.columns[:100]}
    st.dataframe(first, hide_index=True, column_config=dict.fromkeys(first, st.column_config.Column(width="medium")))


def show_labels(analysis: Analysis) -> None:
    labels, included = analysis.offers.labels, analysis.corpus.included
    counts = pd.Series(labels[included]).value_counts().loc[lambda counts: counts > 0]
    if counts.empty:
        st.info("These offers have no labels. If a column holds categories, choose it as the label under Columns.")
        return
    st.markdown(
        f"{counts.sum():,} of {counted(included.sum(), 'offer')} carry one of {counted(len(counts), 'label')}"
        f"{f'; the {MOST_BARS} commonest are drawn' * (len(counts) > MOST_BARS)}. Click a bar to read its offers."
    )
    if bar := clicked(count_bars(counts.head(MOST_BARS), label_scale(labels.categories)), BAR):
        show_offers(analysis, np.flatnonzero((labels == bar["name"]) & included), key="label_offers")


def show_suggestion(analysis: Analysis) -> None:
    suggestion = analysis.suggestion
    assert suggestion
    st.markdown(
        f"With no labels to count, offermap suggests **{counted(suggestion.clusters, 'cluster')}**. "
        "It is a starting point: set another number in the sidebar for broader or finer kinds of job."
    )
    if len(suggestion.tried):
        curve = pd.DataFrame({"clusters": suggestion.tried, "score": suggestion.scores})
        st.altair_chart(suggestion_curve(curve, suggestion.clusters), width="stretch")
        st.caption("The score says how clearly the offers fall into that many groups.")


analysis = state.current()
st.title("What is in the file?")
placed = "all" if analysis.placed.all() else f"{analysis.placed.sum():,} of them"
reposts = pd.Series(analysis.corpus.originals).duplicated(keep=False).sum()
st.markdown(
    f"**The file {escape_markdown(analysis.offers.name)} holds {counted(len(analysis.offers), 'offer')}, "
    f"{placed} placed in {counted(len(analysis.names), 'cluster')}.** "
    + (f"The tab Reposts lists {reposts:,} that have nearly the same text as another." if reposts else "")
)
for notice in analysis.notices:
    st.info(escape_markdown(notice))

sections: dict[str, Callable[[Analysis], None]] = {
    "Columns": show_columns,
    "Labels": show_labels,
    "Reposts": preprocessing.show_reposts,
    "Boilerplate": preprocessing.show_boilerplate,
    "Words kept": preprocessing.show_words,
    "Other languages": preprocessing.show_foreign,
    "Not placed": preprocessing.show_unplaced,
}
if analysis.suggestion:
    sections["Number of clusters"] = show_suggestion
show_open_tab("offers_tab", sections, analysis)
