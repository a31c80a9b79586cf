"""The sidebar: what is open, how to open something else, and the settings."""

import streamlit as st

from offermap.core.analysis import Analysis
from offermap.core.phrasing import counted
from offermap.core.text.language import language_name
from offermap.dashboard.components.actions import show_undo
from offermap.dashboard.components.controls import show_settings
from offermap.dashboard.components.files import file_drop
from offermap.dashboard.components.markdown import escape_markdown
from offermap.dashboard.components.scope import show_scope
from offermap.dashboard.components.widgets import bind_widget
from offermap.dashboard.session import state
from offermap.dashboard.session.opening import FIRST, SAMPLES, first_file_stamp


def show_uploader() -> None:
    file_drop(
        "**Open your offers**",
        "files",
        state.open_files,
        help="CSV, Excel, JSON, XML or Parquet, one file or several, zipped or not; a text, HTML or Word file for "
        "each offer; or an analysis that you saved. Nothing leaves this computer.",
    )


def show_analysis(analysis: Analysis) -> None:
    sample = state.workspace().sample
    if sample == FIRST and not first_file_stamp():
        sample = next(iter(SAMPLES))
    st.selectbox(
        "Or try a made-up sample",
        list(SAMPLES),
        index=None,
        format_func=SAMPLES.__getitem__,
        placeholder="Choose a sample",
        **bind_widget("sample", sample if sample in SAMPLES else None, _open_sample),
    )
    with st.container(horizontal=True, gap="medium"):
        _data_link("Your projects", "Projects", "list_projects", "folder_open")
        _data_link("Add new offers", "New offers", "go_to_new_offers", "add")
    facts = (
        counted(len(analysis.offers), "offer"),
        language_name(analysis.corpus.vocabulary.language),
        counted(len(analysis.names), "cluster"),
    )
    st.markdown(f"**{escape_markdown(state.project().name)}**  \n{' · '.join(facts)}")
    show_undo()
    show_scope(analysis)
    show_settings(analysis)


def _data_link(label: str, tab: str, key: str, icon: str) -> None:
    if st.button(label, key=key, icon=f":material/{icon}:", type="tertiary"):
        st.session_state["data_tab"] = tab
        st.switch_page("views/data.py")


def _open_sample(address: str | None) -> None:
    if address:
        state.open_address(address)
