"""One tab of a browser: which project it shows, and which version of it the user has seen."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from offermap.core.errors import OffermapError
from offermap.core.offers import Upload
from offermap.core.project.home import is_secret, new_secret
from offermap.core.project.project import Head
from offermap.dashboard.session.jobs import Job
from offermap.dashboard.session.opening import FIRST, SAMPLES, first_file_stamp
from offermap.dashboard.session.registry import registry
from offermap.dashboard.session.workspace import Workspace

PROJECT, OWNER_KEY = "project", "key"  # parameters of the address
BROWSER_COOKIE, LAST_COOKIE = "offermap_browser", "offermap_last"

Seen = tuple[str, int]  # a project's id, and a version of it


@dataclass(eq=False)
class Tab:
    browser: str  # a secret that all the tabs of one browser share
    workspace: Workspace | None = None
    asked: str | None = None  # the project in the address that it was opened at
    last: str = ""  # the cookie that says what its browser showed last
    drawing: Head | None = None  # what this run of the page shows
    drawn: Seen | None = None  # its project and version
    opening: tuple[str, Job] | None = None  # a project that is being made of a file
    dropped: Sequence[Path | Upload] = ()  # its files, kept afterwards only while they wait for a choice of columns
    unread_columns: tuple[str, ...] = ()  # those to choose from
    jobs: list[Job] = field(default_factory=list)  # those that it asked for, until it has their outcome
    problem: str | None = None  # why a change failed, until the next one is asked for
    notices: tuple[str, ...] = ()  # what the last change had to say
    author: object = field(default_factory=object)  # stands for this tab in a workspace, which must not hold it

    @property
    def address(self) -> str:
        """What its link names: a project, or a sample."""
        assert self.workspace
        return self.workspace.sample or self.workspace.project.id

    def show(self, workspace: Workspace) -> None:
        if self.opening:
            self.opening[1].cancel()
        self.workspace, self.opening, self.jobs, self.notices = workspace, None, [], ()
        self.dropped, self.unread_columns = (), ()


def new_tab(parameters: Mapping[str, str], cookies: Mapping[str, str]) -> Tab:
    """A tab that shows nothing yet."""
    known, asked = cookies.get(BROWSER_COOKIE), parameters.get(PROJECT)
    tab = Tab(known if known and is_secret(known) else new_secret(), None, asked, str(cookies.get(LAST_COOKIE, "")))
    if OWNER_KEY in parameters:
        registry().home.admit(tab.browser, parameters[OWNER_KEY])
    if asked and (job := registry().opening.get(asked)):
        tab.asked, tab.opening = None, (asked, job)
    return tab


def first_workspace(tab: Tab) -> Workspace:
    """The project that the tab's address names, or else the one that its browser last showed, or else a sample."""
    if tab.asked:
        if workspace := find_workspace(tab, tab.asked):
            return workspace
        tab.problem = tab.problem or "There is no project at this address. It may have been deleted."
    last, _, stamp = tab.last.partition(".")
    if first_file_stamp() in ("", stamp):  # if not, the server was started on a file that this browser has not seen
        if workspace := find_workspace(tab, last):
            return workspace
        for listing in registry().home.projects(tab.browser)[:1]:
            if workspace := find_workspace(tab, listing.id):
                return workspace
    return registry().sample(FIRST, tab.browser)


def find_workspace(tab: Tab, address: str) -> Workspace | None:
    """That project or sample, if there is one. If it cannot be read, the tab is told why."""
    try:
        is_sample = address == FIRST or address in SAMPLES
        return registry().sample(address, tab.browser) if is_sample else registry().find(address)
    except OffermapError as error:
        tab.problem = str(error)
        return None


def last_cookie(tab: Tab) -> str:
    """What lets the browser's next tab start where this one is."""
    return f"{tab.address}.{first_file_stamp()}"
