"""The controls that correct the clusters: rename, merge, split, and ignore words."""

from collections.abc import Callable
from typing import Any

import pandas as pd
import streamlit as st

from offermap.core import editing
from offermap.core.analysis import Analysis
from offermap.dashboard.components.markdown import escape_markdown
from offermap.dashboard.components.tables import ROW_HEIGHT, count_column, table_height
from offermap.dashboard.components.widgets import fingerprint
from offermap.dashboard.report import captions
from offermap.dashboard.session import state

OPEN_CLUSTER = "open_cluster"  # the session's key for the cluster on show
SPLITS = {"Sub-clusters, under this cluster's name": editing.subdivide, "Separate clusters": editing.split}
TERM_COLUMNS: dict[str, Any] = {
    "term": "Term",
    "test_value": st.column_config.NumberColumn("Test value", format="%.1f"),
    "uses": count_column("Uses here"),
    "all_uses": count_column("Uses in all"),
    "inside": st.column_config.ProgressColumn("Offers with it here", format="%.0f%%", max_value=100),
    "outside": st.column_config.ProgressColumn("Elsewhere", format="%.0f%%", max_value=100, color="gray"),
}


def numbered(analysis: Analysis) -> Callable[[int], str]:
    return lambda number: f"{number}. {analysis.names[number]}"


def show_edit_notice(analysis: Analysis) -> None:
    if analysis.partition.edits:
        st.caption(captions.edit_notice(analysis))


def show_editor(analysis: Analysis, cluster: int) -> None:
    """Three buttons, each of which opens a small form."""
    # New keys after an edit close the form and empty it.
    turn = f"{cluster}_{state.version()}"
    with st.popover("Rename", icon=":material/edit:", key=f"renaming_{turn}"), st.form("rename", border=False):
        name = st.text_input("New name", analysis.names[cluster], editing.MAX_NAME_LENGTH, f"name_{turn}", width=340)
        if st.form_submit_button("Rename the cluster", key="rename", type="primary"):
            _apply(cluster, editing.rename, cluster, name)
    with st.popover("Merge", icon=":material/merge:", key=f"merging_{turn}"), st.form("merge", border=False):
        others = [number for number in analysis.names if number != cluster]
        other = st.selectbox("Merge with", others, None, numbered(analysis), key=f"with_{turn}", width=340)
        if st.form_submit_button("Merge the clusters", key="merge", type="primary"):
            merged = [cluster, other or cluster]
            _apply(min(merged), editing.merge, merged)
    with st.popover("Split", icon=":material/call_split:", key=f"splitting_{turn}"), st.form("split", border=False):
        parts = st.number_input("Number of parts", min_value=2, step=1, key=f"parts_{turn}")
        into = st.radio("Into", SPLITS, key=f"into_{turn}")
        if st.form_submit_button("Split the cluster", key="split", type="primary"):
            _apply(cluster, SPLITS[into], cluster, parts)


def show_terms(analysis: Analysis, terms: pd.DataFrame) -> None:
    """A cluster's characteristic terms, any of which can be ticked and ignored."""
    if terms.empty:
        st.caption("No term is clearly commoner here than in the other offers.")
        return
    st.caption(
        "The most telling first. Tick one that says nothing of the job, such as an employer or a town, to ignore it."
    )
    event = st.dataframe(
        terms.assign(inside=100 * terms["inside"], outside=100 * terms["outside"]),
        hide_index=True,
        row_height=ROW_HEIGHT,
        height=table_height(len(terms)),
        column_config=TERM_COLUMNS,
        column_order=("term", "inside", "outside"),  # the table's own menu shows the others
        on_select="rerun",
        key=f"terms_{fingerprint(' '.join(terms['term']))}",
    )
    if words := terms["term"].iloc[event["selection"]["rows"]].tolist():
        excluded = [*analysis.settings.text.excluded_words, *words]
        label = f"Ignore {escape_markdown(', '.join(words))} and form the clusters again"
        st.button(label, key="ignore_words", type="primary", on_click=lambda: state.refit(excluded_words=excluded))


def _apply(then_open: int, change: Callable[..., Analysis], *arguments: Any) -> None:
    if state.act(change, *arguments):
        st.session_state[OPEN_CLUSTER] = then_open
        st.rerun()  # the frame would do so too, but only after drawing the old profile to its foot
