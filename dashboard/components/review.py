"""Review labels in bulk: tick some jobs, and settle them and their reposts with one click."""

from functools import partial

import numpy as np
import pandas as pd
import streamlit as st

from offermap.core.analysis import Analysis
from offermap.core.describe.neighbours import nearest_offers
from offermap.core.labels.classification import Classification, classified
from offermap.core.labels.decisions import decide_jobs, take_back_jobs
from offermap.core.labels.doubts import (
    conflicting_jobs,
    count_doubtful,
    decided_jobs,
    doubt_groups,
    doubtful_jobs,
    missing_jobs,
)
from offermap.core.labels.review import STRONG_DOUBT
from offermap.core.labels.terms import arguments
from offermap.core.phrasing import counted
from offermap.core.project.calls import Call
from offermap.dashboard.charts.listing import describing_columns, headlines
from offermap.dashboard.components.actions import action_button
from offermap.dashboard.components.labelling import learnt
from offermap.dashboard.components.markdown import escape_markdown, quoted
from offermap.dashboard.components.reader import show_offers
from offermap.dashboard.components.tables import LISTED
from offermap.dashboard.components.ticks import TickList
from offermap.dashboard.session import state

SURE = 0.8  # a suggestion with this confidence is ticked at first
LISTED_KINDS = 200


def show_doubts(analysis: Analysis) -> None:
    if not (found := learnt(classified, analysis)):
        return
    doubts, conflicts = doubtful_jobs(analysis), conflicting_jobs(analysis)
    if doubts.empty and conflicts.empty:
        st.success("Nothing is left to review: the texts agree with all the other labels.")
        return
    st.markdown(
        f"**Probably misfiled: {counted(count_doubtful(analysis), 'job')}.** In all, the text of {len(doubts):,} "
        "points to another label. They come in groups of one kind, with the strong doubts already ticked."
    )
    kinds: dict[str, tuple[str, str] | None] = {}
    for given, suggested, jobs, strong in doubt_groups(doubts).head(LISTED_KINDS).itertuples(index=False):
        verb = "reads" if jobs == 1 else "read"
        kind = f"{counted(jobs, f'“{given}” job')} that {verb} as “{suggested}” ({strong:,} strongly)"
        kinds[kind] = given, suggested
    if len(conflicts):
        kinds[f"{counted(len(conflicts), 'job')} whose reposts have different labels"] = None
    pair = kinds[
        st.selectbox("Kind of doubt", list(kinds), key=f"kind_{state.version()}", label_visibility="collapsed")
    ]

    if pair is None:
        cases = conflicts.assign(given=conflicts["labels"].str.join("; "), suggested=conflicts["labels"].str[0])
        ticks = TickList(analysis, cases[["given", "suggested", "rows"]])
    else:
        cases = doubts[(doubts["given"] == pair[0]) & (doubts["suggested"] == pair[1])]
        ticks = TickList(analysis, cases, cases["doubt"] > STRONG_DOUBT, hidden=("given", "suggested"))
    show_buttons(analysis, ticks, can_keep=pair is not None)
    if pair:
        show_case(analysis, found, int(cases.index[0]) if ticks.clicked is None else ticks.clicked, *pair)
    else:
        show_clicked(analysis, ticks)


def show_missing(analysis: Analysis) -> None:
    if not learnt(classified, analysis):
        return
    missing = missing_jobs(analysis)
    if missing.empty:
        st.success("Every job has a label.")
        return
    sure = missing[missing["confidence"] >= SURE]
    st.markdown(
        f"**With no label: {counted(len(missing), 'job')}.** The suggestion is at least {SURE:.0%} sure for "
        f"{len(sure):,}, which are ticked. Click a job to read it."
    )
    if len(missing) > LISTED:
        accept, suggested = f"Accept all {len(sure):,} sure suggestions", sure["suggested"].tolist()
        action_button(accept, decide_jobs, sure.index, suggested, key="accept_sure", disabled=sure.empty)
    sizes = missing["suggested"].value_counts()
    label = st.selectbox(
        "Suggested label",
        sizes.index,
        index=None,
        format_func=lambda label: f"{label} ({sizes[label]:,})",
        placeholder="Every suggested label",
        key=f"suggested_{state.version()}",
        label_visibility="collapsed",
    )
    cases = missing if label is None else missing[missing["suggested"] == label]
    ticks = TickList(analysis, cases, cases["confidence"] >= SURE)
    show_buttons(analysis, ticks, can_keep=False)
    show_clicked(analysis, ticks)


def show_decisions(analysis: Analysis) -> None:
    decided = decided_jobs(analysis)
    if decided.empty:
        st.info("You have not settled any job's label yet.")
        return
    st.markdown(f"**You have settled the label of {counted(len(decided), 'job')}.** The latest come first.")
    ticks = TickList(analysis, decided)
    with st.container(horizontal=True):
        ticks.button("Take back the {} ticked", "take_back", lambda cases: Call.of(take_back_jobs, cases.index))
        show_other_label(analysis, ticks)
    show_clicked(analysis, ticks)


def show_buttons(analysis: Analysis, ticks: TickList, can_keep: bool) -> None:
    def settle(column: str, cases: pd.DataFrame) -> Call:
        labels = cases[column].dropna()
        return Call.of(decide_jobs, labels.index, labels)

    with st.container(horizontal=True):
        ticks.button("Accept the {} ticked", "accept_ticked", partial(settle, "suggested"), type="primary")
        if can_keep:
            ticks.button("Keep the label of the {} ticked", "keep_ticked", partial(settle, "given"))
        show_other_label(analysis, ticks)


def show_other_label(analysis: Analysis, ticks: TickList) -> None:
    """A new label has a box of its own, so that typing to narrow the list never makes one."""
    known, new = f"known_label_{state.version()}", f"new_label_{state.version()}"

    def settle(cases: pd.DataFrame) -> Call:
        return Call.of(decide_jobs, cases.index, st.session_state[new].strip() or st.session_state[known] or "")

    with st.popover("Another label", key=f"another_label_{state.version()}"):
        st.selectbox("One of your labels", analysis.labels.categories, index=None, key=known, width=380)
        st.text_input("Or a new one", key=new)
        ticks.button("Give it to the {} ticked", "give_ticked", settle)


def show_clicked(analysis: Analysis, ticks: TickList) -> None:
    if ticks.clicked is not None:
        show_offers(analysis, np.array([ticks.clicked]), "clicked_job")


def show_case(analysis: Analysis, found: Classification, row: int, given: str, suggested: str) -> None:
    """Why one job is doubted."""
    with st.container(border=True):
        st.markdown(f"**{escape_markdown(headlines(analysis, np.array([row]))[0])}**")
        for column, label, terms in zip(st.columns(2), (suggested, given), arguments(found, row), strict=True):
            column.caption(f"**For {quoted(label)}:** {escape_markdown(', '.join(terms['term'])) or 'no word'}")
        similar = describing_columns(analysis, nearest_offers(analysis, row, 3)).itertuples()
        if lines := [f"- {escape_markdown(one.Offer)}: {quoted(one.Label or 'no label')}" for one in similar]:
            st.caption("\n".join(["Similar offers, and their labels:", *lines]))
        with st.container(horizontal=True, vertical_alignment="center"):
            action_button("Accept the suggestion", decide_jobs, [row], suggested, key="accept")
            action_button("Keep the given label", decide_jobs, [row], given, key="keep")
            reading = st.toggle("Read the offer", key="read_case")
        if reading:
            show_offers(analysis, np.array([row]), "case")
