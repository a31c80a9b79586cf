"""What surrounds every page: the visitor's workspace, the sidebar, progress and messages."""

from concurrent.futures import wait
from contextlib import suppress
from typing import Any

import streamlit as st
from streamlit.navigation.page import StreamlitPage
from streamlit.runtime.scriptrunner import get_script_run_ctx

from offermap.core.errors import OffermapError
from offermap.dashboard.components import sidebar
from offermap.dashboard.components.widgets import escape_markdown
from offermap.dashboard.session import state
from offermap.dashboard.session.opening import first_analysis
from offermap.dashboard.session.workspace import Shelf, Workspace

TOKEN = "work"  # the parameter of the address that lets a refresh find its workspace
SHELF = Shelf()
# A table's own CSV button would write a title such as =1+1 as a formula. Ours do not.
STYLE = """<style>
[data-testid=stMainBlockContainer] {padding-inline: min(3rem, 4vw); max-width: 90rem}
[data-testid=stHeaderActionElements], button[aria-label="Download as CSV"] {display: none}
[data-testid=stCaptionContainer] {opacity: 0.75}
mark {background: #f5c54259; color: inherit; font-weight: 600; border-radius: 3px; padding: 0 2px}
</style>"""


def show_page(page: StreamlitPage) -> None:
    st.html(STYLE)
    with st.sidebar:
        sidebar.show_uploader()  # before any wait, so that another file can be brought during it
    messages, body = st.container(), st.container()
    with messages:
        workspace = _find_workspace()
        _finish_changes(workspace)
        _show_messages(workspace)
    drawn = workspace.analysis
    with st.sidebar:
        sidebar.show_analysis(drawn)
    with body:
        try:
            page.run()
        except OffermapError as error:
            st.error(escape_markdown(str(error)))
    if workspace.changes or workspace.analysis is not drawn:
        st.rerun()
    if st.session_state.get("last_drawn") != id(drawn):
        st.session_state["last_drawn"] = id(drawn)
        _forget_old_widgets()


def _find_workspace() -> Workspace:
    if "workspace" not in st.session_state:
        token = st.query_params.get(TOKEN, "")
        found = SHELF.find(token)
        with st.spinner("Drawing the first map…"):
            st.session_state["workspace"] = found or Workspace(first_analysis())
        if token and not found:
            del st.query_params[TOKEN]
            st.warning(
                "The work at this address is gone: offermap was restarted, or made room for newer work. "
                "Open your file or your saved analysis again."
            )
    workspace = state.workspace()
    if workspace.touched:
        SHELF.keep(workspace)
        if st.query_params.get(TOKEN) != workspace.token:
            st.query_params[TOKEN] = workspace.token
    return workspace


def _finish_changes(workspace: Workspace) -> None:
    with state.progress_bar() as progress:
        for change in list(workspace.changes):
            while wait([change], timeout=0.2).not_done:
                progress(*workspace.step)  # also where Streamlit can stop this run for a newer one
            with suppress(ValueError):  # another tab on the same workspace got there first
                workspace.changes.remove(change)


def _show_messages(workspace: Workspace) -> None:
    if workspace.problem:
        with st.container(horizontal=True, vertical_alignment="center"):
            st.error(f"{escape_markdown(workspace.problem)} The analysis below is unchanged.")
            st.button("Dismiss", key="dismiss_problem", on_click=setattr, args=(workspace, "problem", None))
    if workspace.earlier:
        with st.container(horizontal=True, vertical_alignment="center"):
            name = escape_markdown(workspace.earlier.offers.name)
            st.info(f"Your corrections stayed with the earlier analysis of {name}.")
            st.button("Go back", key="go_back", icon=":material/undo:", on_click=workspace.go_back)
            st.button("Discard it", key="discard_earlier", on_click=setattr, args=(workspace, "earlier", None))


def _forget_old_widgets() -> None:
    """Streamlit keeps the callbacks of every widget ever drawn, and through them each analysis that a page held.

    It has no public way to drop them. Should these names change, memory grows and a test fails, but pages still work.
    """
    context: Any = get_script_run_ctx()
    with suppress(AttributeError):
        known = context.session_state._state._new_widget_state.widget_metadata
        for widget in set(known) - context.shared.widget_ids_this_run.snapshot():
            known.pop(widget, None)
