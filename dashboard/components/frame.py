"""What surrounds every page: the tab's project, the sidebar, progress and messages."""

from concurrent.futures import wait

import streamlit as st

from offermap.core.errors import OffermapError
from offermap.dashboard.components import sidebar
from offermap.dashboard.components.browser import equip_browser
from offermap.dashboard.components.widgets import escape_markdown
from offermap.dashboard.pages import navigation
from offermap.dashboard.session import state
from offermap.dashboard.session.internals import forget_old_widgets
from offermap.dashboard.session.jobs import Job
from offermap.dashboard.session.opening import FIRST
from offermap.dashboard.session.preparing import prepare
from offermap.dashboard.session.registry import registry
from offermap.dashboard.session.tab import OWNER_KEY, PROJECT, Tab, new_tab, show_address

# A table's own CSV button would write a title such as =1+1 as a formula. Ours do not.
STYLE = """<style>
[data-testid=stMainBlockContainer] {padding-inline: min(3rem, 4vw); max-width: 90rem}
[data-testid=stHeaderActionElements], button[aria-label="Download as CSV"], :has(> .st-key-equipment) {display: none}
[data-testid=stCaptionContainer] {opacity: 0.75}
mark {background: #f5c54259; color: inherit; font-weight: 600; border-radius: 3px; padding: 0 2px}
</style>"""
CHANGED_ELSEWHERE = "This project was changed in another tab, and is shown as it stands now."


def show_dashboard() -> None:
    st.html(STYLE)
    with st.sidebar:
        sidebar.show_uploader()  # before any wait, so that another file can be brought during it
    equipment, messages, body = st.empty(), st.container(), st.container()
    with messages:
        tab = _ready_tab()
        _show_messages(tab)
    with equipment:
        equip_browser(tab)
    workspace, head, problem = state.workspace(), tab.drawing, tab.problem
    drawn, seen = state.drawn(), tab.seen
    try:
        page = navigation(state.current())
        with st.sidebar:
            sidebar.show_analysis(state.current())
        with body:
            page.run()
    except OffermapError as error:
        body.error(escape_markdown(error))
    finally:
        tab.seen = drawn
    if tab.jobs or tab.opening or tab.workspace is not workspace or workspace.project.head is not head:
        st.rerun()
    if tab.problem != problem:
        st.rerun()
    if drawn != seen:
        forget_old_widgets()
    prepare(workspace)


def _ready_tab() -> Tab:
    """This run's tab, once all that it asked for is done."""
    if "tab" not in st.session_state:
        with st.spinner("Opening your project…"):
            st.session_state["tab"] = new_tab(st.query_params, st.context.cookies)
        st.query_params.pop(OWNER_KEY, None)  # so that the address can be given to a colleague
    tab = state.tab()
    _finish_opening(tab)
    if tab.workspace is None or tab.workspace.is_deleted:
        with st.spinner("Drawing the first map…"):
            show_address(tab, FIRST)
    _finish_jobs(tab)

    workspace, before = state.workspace(), tab.drawing
    tab.drawing = workspace.project.refresh()
    if before and tab.seen and tab.seen[0] == workspace.project.id and before is not tab.drawing:
        _explain_change(tab, before.analysis.notices)
    registry().keep(workspace)
    if not workspace.sample:
        registry().home.grant(tab.browser, workspace.project.id)
    _set_address(tab.address)
    return tab


def _finish_opening(tab: Tab) -> None:
    if tab.opening:
        project, job = tab.opening
        _set_address(project)
        _wait_for(job)
        tab.opening, tab.problem = None, job.problem
        if workspace := job.future.result():
            tab.show(workspace)


def _finish_jobs(tab: Tab) -> None:
    """Wait for the project's, whichever tab asked for them, and take the outcome of this tab's own."""
    while jobs := state.workspace().jobs:
        _wait_for(jobs[0])
    tab.problem = next((job.problem for job in tab.jobs if job.problem), tab.problem)
    tab.jobs = []


def _wait_for(job: Job) -> None:
    with state.progress_bar() as progress:
        while wait([job.future], timeout=0.2).not_done:
            progress(*job.step)  # also where Streamlit can stop this run for a newer one


def _explain_change(tab: Tab, earlier_notices: tuple[str, ...]) -> None:
    if state.workspace().last_changed_by(tab.author):
        tab.notices = tuple(notice for notice in state.current().notices if notice not in earlier_notices)
    else:
        tab.notices = () if tab.problem else (f"{CHANGED_ELSEWHERE} If you had just asked for a change, ask again.",)


def _set_address(address: str) -> None:
    if address == FIRST and PROJECT not in st.query_params:
        return
    if st.query_params.get(PROJECT) != address:
        st.query_params[PROJECT] = address


def _show_messages(tab: Tab) -> None:
    def dismiss() -> None:
        tab.problem, tab.notices = None, ()

    if tab.problem or tab.notices:
        with st.container(horizontal=True, vertical_alignment="center", key="messages"):
            if tab.problem:
                st.error(escape_markdown(tab.problem))
            else:
                st.info("  \n".join(map(escape_markdown, tab.notices)))
            st.button("Dismiss", key="dismiss_problem", on_click=dismiss)
    if reason := state.project().save_error:
        st.warning(
            f"Your work cannot be saved in {escape_markdown(registry().home.path)}: {escape_markdown(reason.lower())}. "
            "It stays in memory until offermap stops. To keep it, download the analysis from the Share page."
        )
