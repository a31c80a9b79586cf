"""What a page reads and changes.

A change can be asked for from a callback or from a page's body. The frame then says why it was refused, if it was,
and draws the page again, so a page needs no `st.rerun`.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path
from typing import Any

import streamlit as st

from offermap.core.analysis import Analysis
from offermap.core.errors import OffermapError
from offermap.core.offers import Upload
from offermap.core.progress import Progress
from offermap.core.project import refits
from offermap.core.project.calls import Call, Change
from offermap.core.project.project import Project, StaleError
from offermap.core.settings import Settings
from offermap.dashboard.session.jobs import Job
from offermap.dashboard.session.registry import registry
from offermap.dashboard.session.tab import Seen, Tab, find_workspace
from offermap.dashboard.session.workspace import Workspace

# A page's body learns of a click once it is being drawn again, perhaps for a version that the user has not seen yet.
_clicked_on: ContextVar[Seen | None] = ContextVar("clicked_on")


def tab() -> Tab:
    return st.session_state["tab"]


def workspace() -> Workspace:
    shown = tab().workspace
    assert shown
    return shown


def project() -> Project:
    return workspace().project


def current() -> Analysis:
    """The analysis that the page shows. It stays the same from the top of a page to its foot."""
    head = tab().drawing
    assert head
    return head.analysis


def drawn() -> Seen:
    """The project that the page shows, and its version."""
    shown = tab().drawn
    assert shown
    return shown


@contextmanager
def answering(seen: Seen | None) -> Iterator[None]:
    """Draw a page for a user whose last click was made while looking at `seen`."""
    token = _clicked_on.set(seen)
    try:
        yield
    finally:
        _clicked_on.reset(token)


def version() -> str:
    """Changes whenever the project does. In a widget's key, it empties the widget after a change."""
    shown, number = drawn()
    return f"{shown[:6]}_{number}"


def act(change: Change, *arguments: Any, **named: Any) -> bool:
    """Perform a registered action, unless the project has changed since this tab drew it. False if it is refused."""
    return perform(Call.of(change, *arguments, **named), _clicked_on.get(tab().drawn))


def perform(call: Call, seen: Seen | None) -> bool:
    """As `act`, for a user who was looking at `seen`."""
    return _ask(seen, lambda number: workspace().perform(call, number, tab().author))


def go(steps: int, seen: Seen | None) -> bool:
    """Undo that many steps if it is negative, or redo them."""
    return _ask(seen, lambda number: workspace().go(steps, number, tab().author))


def refit(**changes: Any) -> None:
    """Ask for the analysis under other settings. It is there, or the reason why not, when the page is next drawn."""
    act(refits.change_settings, **changes)


def choose_columns(**roles: Any) -> None:
    """As `refit`, for other columns in these roles."""
    act(refits.choose_columns, **roles)


def background(compute: Callable[..., object], *arguments: Any) -> None:
    """Run `compute(analysis, *arguments, progress=...)` before the page is next drawn. It changes nothing."""
    analysis = current()

    def work(progress: Progress) -> None:
        compute(analysis, *arguments, progress=progress)

    tab().jobs.append(workspace().submit(work))


def open_files(files: Sequence[Path | Upload], **reading: str) -> None:
    """Make a project of the files, and show it. The project on show stays as it is."""
    this, settings = tab(), Settings()
    if this.workspace:  # the other settings suit one file, and would do harm unseen on the next
        old = this.workspace.project.analysis.settings
        settings = settings.change(method=old.space.method, dissimilarity=old.clustering.dissimilarity)
    if this.opening:
        this.opening[1].cancel()
    this.problem, this.opening = None, registry().open_files(files, settings, this.browser, **reading)
    this.dropped, this.unread_columns = files, ()


def open_address(address: str) -> None:
    """Show a project, by its id, or a sample."""
    tab().problem = None
    if found := find_workspace(tab(), address):
        tab().show(found)
    else:
        tab().problem = tab().problem or "That project has been deleted."


@contextmanager
def progress_bar() -> Iterator[Progress]:
    """A bar that appears at the first step reported, and goes at the end."""
    place = st.empty()

    def progress(step: str, done: float) -> None:
        place.progress(min(max(float(done), 0.0), 1.0), f"{step}…")

    try:
        yield progress
    finally:
        place.empty()


def _ask(seen: Seen | None, request: Callable[[int], Job | None]) -> bool:
    this = tab()
    this.problem, this.notices = None, ()
    try:
        if seen is None or seen[0] != project().id:
            raise StaleError
        registry().home.grant(this.browser, project().id)  # a sample is about to become a project
        if job := request(seen[1]):
            this.jobs.append(job)
    except OffermapError as error:
        this.problem = str(error)
    return this.problem is None
