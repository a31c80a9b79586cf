"""What surrounds every page: the tab's project, the sidebar, progress and messages."""

import gc
from concurrent.futures import wait
from typing import Any

import streamlit as st

from offermap.core.errors import OffermapError
from offermap.dashboard.components import sidebar
from offermap.dashboard.components.browser import equip_browser
from offermap.dashboard.components.columns import ask_for_text_columns
from offermap.dashboard.components.markdown import escape_markdown
from offermap.dashboard.components.scope import show_scope_line
from offermap.dashboard.pages import navigation
from offermap.dashboard.session import state
from offermap.dashboard.session.internals import forget_old_widgets
from offermap.dashboard.session.jobs import Job
from offermap.dashboard.session.opening import FIRST
from offermap.dashboard.session.preparing import prepare
from offermap.dashboard.session.registry import registry
from offermap.dashboard.session.tab import OWNER_KEY, PROJECT, Tab, first_workspace, new_tab

# A table's own CSV button would write a title such as =1+1 as a formula. Ours do not.
# A progress bar leaves no gap behind. A refusal stays in sight however far the page is scrolled.
STYLE = """<style>
[data-testid=stMainBlockContainer] {padding-inline: min(3rem, 4vw); max-width: 90rem}
[data-testid=stHeaderActionElements], button[aria-label="Download as CSV"], :has(> .st-key-equipment) {display: none}
:has(> .st-key-waits):not(:has([data-testid=stElementContainer] > :not([data-testid=stEmpty]))) {display: none}
[data-testid=stCaptionContainer] {opacity: 0.75}
.st-key-scope_line {margin-bottom: -1.6rem; position: relative; z-index: 1}
:has(> .st-key-message) {position: sticky; top: 3.75rem; z-index: 50; backdrop-filter: blur(40px)}
mark {background: #f5c54259; color: inherit; font-weight: 600; border-radius: 3px; padding: 0 2px}
</style>"""
CHANGED_ELSEWHERE = "This project was changed in another tab, and is shown as it stands now."


def show_dashboard() -> None:
    if "tab" not in st.session_state:
        st.session_state["tab"] = new_tab(st.query_params, st.context.cookies)
    tab = state.tab()
    seen, points = tab.drawn, tab.drawing and id(tab.drawing.analysis.points)

    # The menus and the uploader come before any wait, so that another file can be brought during it.
    navigation(tab.drawing.analysis if tab.drawing else None)
    st.html(STYLE)
    with st.sidebar:
        sidebar.show_uploader()
    equipment, pinned, messages, body = st.empty(), st.empty(), st.container(key="waits"), st.container()
    with messages:
        _finish_opening(tab)
        _find_project(tab)
        _finish_jobs(tab)
        _start_drawing(tab)
        _show_messages(tab, pinned)
    with equipment:
        equip_browser(tab)

    shown = (*state.drawn(), tab.problem)
    page = navigation(state.current())
    with st.sidebar:
        sidebar.show_analysis(state.current())
    with body, state.answering(seen):
        show_scope_line(state.current())
        try:
            page.run()
        except OffermapError as error:
            st.error(escape_markdown(error))
    if tab.jobs or tab.opening or (state.project().id, state.project().head.version, tab.problem) != shown:
        st.rerun()  # the page's body asked for a change
    if tab.drawn != seen:
        forget_old_widgets()
    if points not in (None, id(state.current().points)):
        gc.collect()  # the last file or fit is large, and Python would not notice it for a long time
    prepare(state.workspace())


# An earlier run may still be waiting in these three while a newer one goes on, so each looks again after its wait.
def _finish_opening(tab: Tab) -> None:
    if opening := tab.opening:
        project, job = opening
        _set_address(project)
        _wait_for(job)
        if tab.opening is opening:
            tab.opening, tab.problem = None, job.problem
            tab.unread_columns = job.columns if tab.dropped else ()
            tab.dropped = tab.dropped if job.columns else ()
            if workspace := job.future.result():
                tab.show(workspace)


def _find_project(tab: Tab) -> None:
    shown = tab.workspace
    if shown is None or shown.is_deleted:
        with st.spinner("Opening your offers…"):
            found = registry().sample(FIRST, tab.browser) if shown else first_workspace(tab)
        if tab.workspace is shown:
            tab.workspace = found


def _finish_jobs(tab: Tab) -> None:
    """Wait for the project's, whichever tab asked for them, and take the outcome of this tab's own."""
    while jobs := state.workspace().jobs:
        _wait_for(jobs[0])
    for job in [job for job in tab.jobs if job.future.done()]:
        tab.problem = job.problem or tab.problem
        tab.jobs.remove(job)


def _start_drawing(tab: Tab) -> None:
    workspace, before, seen = state.workspace(), tab.drawing, tab.drawn
    head = workspace.project.refresh()
    tab.drawing, tab.drawn = head, (workspace.project.id, head.version)
    if before and seen and seen[0] == workspace.project.id and seen != tab.drawn:
        _explain_change(tab, before.analysis.fit_notices)
    registry().keep(workspace)
    if not workspace.sample:
        registry().home.grant(tab.browser, workspace.project.id)
    _set_address(tab.address)


def _wait_for(job: Job) -> None:
    with state.progress_bar() as progress:
        while wait([job.future], timeout=0.2).not_done:
            progress(*job.step)  # also where Streamlit can stop this run for a newer one


def _explain_change(tab: Tab, earlier_notices: tuple[str, ...]) -> None:
    if state.workspace().last_changed_by(tab.author):
        tab.notices = tuple(notice for notice in state.current().fit_notices if notice not in earlier_notices)
    else:
        tab.notices = () if tab.problem else (f"{CHANGED_ELSEWHERE} If you had just asked for a change, ask again.",)


def _set_address(address: str) -> None:
    st.query_params.pop(OWNER_KEY, None)  # so that the address can be given to a colleague
    if address == FIRST and PROJECT not in st.query_params:
        return
    if st.query_params.get(PROJECT) != address:
        st.query_params[PROJECT] = address


def _show_messages(tab: Tab, place: Any) -> None:
    def dismiss() -> None:
        tab.problem, tab.notices, tab.dropped, tab.unread_columns = None, (), (), ()

    if tab.problem or tab.notices:
        message, button = place.container(key="message").columns([8, 1], vertical_alignment="center")
        if tab.problem:
            message.error(escape_markdown(tab.problem))
        else:
            message.info("  \n".join(map(escape_markdown, tab.notices)))
        button.button("Dismiss", key="dismiss_problem", on_click=dismiss, width="stretch")
    if tab.problem and tab.unread_columns:
        ask_for_text_columns(tab.dropped, tab.unread_columns)
    if reason := state.project().save_error:
        st.warning(
            f"Your work cannot be saved in {escape_markdown(registry().home.path)}: {escape_markdown(reason.lower())}. "
            "It stays in memory until offermap stops. To keep it, download the analysis from the Share page."
        )
