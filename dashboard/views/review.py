"""Which labels look wrong?"""

import numpy as np
import pandas as pd
import streamlit as st

from offermap.core.analysis import Analysis
from offermap.core.describe.neighbours import nearest_offers
from offermap.core.labels.classification import Classification
from offermap.core.labels.decisions import decide, take_back
from offermap.core.labels.review import (
    conflicting_reposts,
    merge_candidates,
    review_queue,
    strongly_doubted,
)
from offermap.core.labels.terms import arguments
from offermap.dashboard.charts.listing import describing_columns, headlines
from offermap.dashboard.components.actions import action_button
from offermap.dashboard.components.labelling import classification, pick, show_sections
from offermap.dashboard.components.reader import show_offers
from offermap.dashboard.components.widgets import counted, escape_markdown, share_column
from offermap.dashboard.session import state


def settle_as_typed(row: int) -> None:
    if label := (st.session_state[f"other_{row}"] or "").strip():
        state.act(decide, row, label)


def show_case(analysis: Analysis, found: Classification, row: int) -> None:
    given, suggested = analysis.offers.labels[row], found.labels[found.predicted[row]]
    st.subheader(escape_markdown(headlines(analysis, np.array([row]))[0]))
    if given == suggested:
        st.markdown(f"Its text agrees with its label, **{escape_markdown(given)}**.")
    else:
        sides = zip(("Suggested", "Given"), (suggested, given), arguments(found, row), strict=True)
        for column, (side, label, terms) in zip(st.columns(2), sides, strict=True):
            column.markdown(f"{side}: **{escape_markdown(label)}**")
            column.caption(f"Words for it: {escape_markdown(', '.join(terms['term'])) or 'none stands out'}")
    similar = describing_columns(analysis, nearest_offers(analysis, row, 3)).itertuples()
    if lines := [
        f"- **{escape_markdown(other.Label or 'No label')}**: {escape_markdown(other.Offer)}" for other in similar
    ]:
        st.caption("\n".join(["The labels of similar offers:", *lines]))
    with st.container(horizontal=True, vertical_alignment="center"):
        if given != suggested:
            action_button("Accept the suggestion", decide, row, suggested, key="accept", type="primary")
        action_button("Keep the given label", decide, row, given, key="keep")
        st.selectbox(
            "Another label",
            sorted({*analysis.offers.labels.categories, *analysis.decisions.values()}),
            index=None,
            key=f"other_{row}",
            placeholder="Or choose or type another label",
            accept_new_options=True,
            label_visibility="collapsed",
            on_change=settle_as_typed,
            args=(row,),
        )
    if st.toggle("Read the offer", key="read_case"):
        show_offers(analysis, np.array([row]), "case")


def show_cases(analysis: Analysis, found: Classification, cases: pd.DataFrame, key: str) -> None:
    waiting = cases.drop(list(analysis.decisions), errors="ignore")
    if waiting.empty:
        st.success("Nothing is left to review here.")
        return
    card = st.container(border=True)
    row = pick(analysis, waiting, key)
    with card:
        show_case(analysis, found, row)


def show_queue(analysis: Analysis, found: Classification) -> None:
    show_cases(analysis, found, review_queue(found), "queue")


def show_reposts(analysis: Analysis, found: Classification) -> None:
    conflicts = analysis.cache.get("conflicts", (analysis.corpus, found), lambda: conflicting_reposts(found))
    st.markdown(f"**Labels differ within {counted(conflicts['group'].nunique(), 'group')} of near-identical offers.**")
    show_cases(analysis, found, conflicts, "conflicts")


def show_merges(analysis: Analysis, found: Classification) -> None:
    pairs = merge_candidates(found)
    if pairs.empty:
        st.success("No two labels are so alike that they should be merged.")
        return
    st.markdown(f"**The texts hardly separate {counted(len(pairs), 'pair')} of labels, which you could merge.**")
    st.caption("Separation is how often the classifier, shown one offer of each, says which is which; a coin gets 0.5.")
    titles = {"label": "Label", "other": "Other label", "mixed_up": "Offers mixed up"}
    st.dataframe(pairs, hide_index=True, column_config=titles | {"separation": share_column("Separation")})
    st.page_link("views/labels.py", label="Read the offers that are mixed up", icon=":material/label:")


def show_decisions(analysis: Analysis, found: Classification) -> None:
    rows = list(reversed(analysis.decisions))
    if not rows:
        st.info("You have not reviewed any label yet.")
        return
    decisions = {"given": analysis.offers.labels[rows], "settled": [analysis.decisions[row] for row in rows]}
    row = pick(analysis, pd.DataFrame(decisions, rows), "decisions")
    action_button("Take back the decision on the offer below", take_back, row, key="take_back")
    show_offers(analysis, np.array([row]), "decided")


analysis = state.current()
st.title("Which labels look wrong?")
if found := classification(analysis):
    queue = review_queue(found)
    st.markdown(
        f"**The text points to another label for {counted(len(queue), 'offer')}, and strongly so for "
        f"{strongly_doubted(queue):,}.** Those come first. Further down, the suggestion is more often wrong."
    )
    st.caption(f"{counted(len(analysis.decisions), 'decision')} so far, kept beside the given labels.")
    sections = {
        "Doubtful labels": show_queue,
        "Reposts that disagree": show_reposts,
        "Labels too alike": show_merges,
        "Your decisions": show_decisions,
    }
    show_sections("review_tab", sections, analysis, found)
