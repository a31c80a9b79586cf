"""One tab of a browser: which project it shows, and which version of it the user has seen."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from offermap.core.errors import OffermapError
from offermap.core.project.home import is_secret, new_secret
from offermap.core.project.project import Head
from offermap.dashboard.session.jobs import Job
from offermap.dashboard.session.opening import FIRST, SAMPLES, first_file_stamp
from offermap.dashboard.session.registry import registry
from offermap.dashboard.session.workspace import Workspace

PROJECT, OWNER_KEY = "project", "key"  # parameters of the address
BROWSER_COOKIE, LAST_COOKIE = "offermap_browser", "offermap_last"


@dataclass(eq=False)
class Tab:
    browser: str  # a secret that all the tabs of one browser share
    workspace: Workspace | None = None
    drawing: Head | None = None  # what this run of the page shows
    seen: tuple[str, int] | None = None  # the project and the version that the run before showed
    opening: tuple[str, Job] | None = None  # a project that is being made of a file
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


def new_tab(parameters: Mapping[str, str], cookies: Mapping[str, str]) -> Tab:
    """A tab on the project that its address names, or else on the one that its browser last showed."""
    known = cookies.get(BROWSER_COOKIE)
    tab = Tab(known if known and is_secret(known) else new_secret())
    if OWNER_KEY in parameters:
        registry().home.admit(tab.browser, parameters[OWNER_KEY])
    asked = parameters.get(PROJECT)
    if asked and (job := registry().opening.get(asked)):
        tab.opening = asked, job
    elif asked and not show_address(tab, asked):
        tab.problem = tab.problem or "There is no project at this address. It may have been deleted."
    if tab.workspace is None and tab.opening is None:
        _show_last(tab, cookies.get(LAST_COOKIE))
    return tab


def show_address(tab: Tab, address: str) -> bool:
    """Show that project or sample, if there is one."""
    try:
        is_sample = address == FIRST or address in SAMPLES
        workspace = registry().sample(address, tab.browser) if is_sample else registry().find(address)
    except OffermapError as error:
        tab.problem = str(error)
        return False
    if workspace:
        tab.show(workspace)
    return workspace is not None


def last_cookie(tab: Tab) -> str:
    """What lets the browser's next tab start where this one is."""
    return f"{tab.address}.{first_file_stamp()}"


def _show_last(tab: Tab, cookie: str | None) -> None:
    last, _, stamp = str(cookie or "").partition(".")
    if first_file_stamp() not in ("", stamp):
        return  # the server was started on a file that this browser has not seen yet
    if not show_address(tab, last) and (projects := registry().home.projects(tab.browser)):
        show_address(tab, projects[0].id)
