"""The projects that this server has open. Each is in memory once, for as long as a tab shows it."""

from collections import deque
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime
from functools import cache
from pathlib import Path
from threading import RLock, Thread
from typing import Any
from weakref import WeakValueDictionary

from offermap.core.analysis import Analysis
from offermap.core.offers import Upload
from offermap.core.progress import Progress
from offermap.core.project.home import Home, Listing, new_secret
from offermap.core.project.project import Project
from offermap.core.settings import Settings
from offermap.dashboard.session.jobs import Job
from offermap.dashboard.session.opening import open_files, sample_analysis
from offermap.dashboard.session.workspace import Workspace

KEPT_SAMPLES = 16  # so that a reload keeps the choices made on one; they share their analyses, and cost little
FILES_AT_ONCE = 4


class WorkspaceRegistry:
    def __init__(self, home: Home) -> None:
        self.home = home
        self.opening: dict[str, Job] = {}  # by the project that each will become, for a tab that reloads meanwhile
        self._open: WeakValueDictionary[str, Workspace] = WeakValueDictionary()
        self._latest: Workspace | None = None  # a reload finds it still open
        self._unsaved: set[Workspace] = set()  # changed, and on no disk, so they stay whatever they cost
        self._samples: deque[tuple[str, Workspace]] = deque(maxlen=KEPT_SAMPLES)  # with their browsers
        self._workers = ThreadPoolExecutor(FILES_AT_ONCE)
        self._lock = RLock()

    def find(self, project: str) -> Workspace | None:
        """The project with this id, read from disk if it is not open."""
        with self._lock:
            workspace = self._open.get(project)
            if workspace is None and self.home.holds(project):
                workspace = self._open[project] = Workspace(Project.open(self.home.folder_of(project)))
            return workspace

    def add(self, analysis: Analysis, project: str | None = None, sample: str | None = None) -> Workspace:
        """A workspace for an analysis. Nothing is written yet."""
        workspace = Workspace(Project(self.home.folder_of(project or new_secret()), analysis), sample)
        self._open[workspace.project.id] = workspace
        return workspace

    def sample(self, name: str, browser: str) -> Workspace:
        """A sample as this browser was looking at it, unless it has since been changed."""
        for looking, workspace in list(self._samples):
            if (looking, workspace.sample) == (browser, name):
                return workspace
        workspace = self.add(sample_analysis(name), sample=name)
        self._samples.append((browser, workspace))
        return workspace

    def open_files(
        self, files: Sequence[Path | Upload], settings: Settings, browser: str, **reading: Any
    ) -> tuple[str, Job]:
        """Start making a project of the files. Gives its id, and the job whose result is its workspace."""
        project = new_secret()

        def work(progress: Progress) -> Workspace:
            analysis = open_files(files, settings, progress, **reading)
            progress("Drawing", 1.0)
            workspace = self.add(analysis, project)
            workspace.project.save_error = self.home.write_error()
            self.home.grant(browser, project)
            self.keep(workspace)
            Thread(target=workspace.project.save).start()
            return workspace

        job = self.opening[project] = Job(self._workers, work)
        job.future.add_done_callback(lambda _: self.opening.pop(project))
        return project, job

    def keep(self, workspace: Workspace) -> None:
        """Note that a tab shows it."""
        self._latest = workspace
        if workspace.project.head.version and not workspace.project.is_saved:
            self._unsaved.add(workspace)
        else:
            self._unsaved.discard(workspace)

    def projects(self, browser: str) -> list[Listing]:
        """Those that a browser may see: first any that are in memory alone, then those on disk."""
        unsaved = [
            Listing(project.id, project.name, len(project.analysis.offers), datetime.now().astimezone(), 0)
            for project in [workspace.project for workspace in list(self._unsaved)]
            if self.home.may_see(browser, project.id) and not self.home.holds(project.id)
        ]
        return unsaved + self.home.projects(browser)

    def rename(self, project: str, name: str) -> None:
        if workspace := self._open.get(project):
            workspace.project.update_card(name=name)
        else:
            self.home.rename(project, name)

    def delete(self, project: str) -> None:
        with self._lock:
            if workspace := self._open.pop(project, None):
                workspace.is_deleted = True
                workspace.cancel_refits()
                workspace.project.close()
                self._unsaved.discard(workspace)
            self.home.delete(project)


@cache
def registry() -> WorkspaceRegistry:
    """This server's."""
    home = Home()
    home.sweep()
    return WorkspaceRegistry(home)
