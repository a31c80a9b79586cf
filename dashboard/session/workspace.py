"""An open project with its background work, shared by all the tabs that show it."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from typing import Any

from offermap.core.offers import Offers
from offermap.core.progress import Progress
from offermap.core.project.calls import Call
from offermap.core.project.project import Project, StaleError
from offermap.dashboard.session.jobs import Job


class Workspace:
    def __init__(self, project: Project, sample: str | None = None) -> None:
        self.project = project
        self.new_offers: Offers | None = None  # brought to be placed in the clusters
        self.is_deleted = False
        self._sample = sample
        self._jobs: list[Job] = []
        self._refits: dict[str, tuple[Call, Job]] = {}  # the latest of each action
        self._author: tuple[int, object] = (0, None)  # the latest version, and the tab that made it
        self._worker = ThreadPoolExecutor(max_workers=1)

    @property
    def sample(self) -> str | None:
        """The sample that it shows, until a change makes a project of it."""
        return None if self.project.head.version else self._sample

    @property
    def jobs(self) -> list[Job]:
        """Those that are not finished, in the order that they run."""
        return [job for job in self._jobs if not job.future.done()]

    def last_changed_by(self, author: object) -> bool:
        return self._author == (self.project.head.version, author)

    def submit(self, work: Callable[[Progress], Any]) -> Job:
        job = Job(self._worker, work)
        self._jobs = [*self.jobs, job]
        return job

    def perform(self, call: Call, version: int, author: object) -> Job | None:
        """Make a change that `author` asked for while looking at `version`. A slow one gives its job."""
        if call.action.refit:
            return self._refit(call, version, author)
        if call.action.slow:
            return self.submit(lambda progress: self._perform(call, version, author, progress))
        self._perform(call, version, author)
        return None

    def go(self, steps: int, version: int, author: object) -> None:
        """Undo or redo. A refit under way was meant for the state that is being left, so it is dropped."""
        if version == self.project.head.version:
            self.cancel_refits()
        self.project.go(steps, version)
        self._author = (self.project.head.version, author)

    def cancel_refits(self) -> None:
        for _, job in self._refits.values():
            job.cancel()
        self._refits = {}

    def _refit(self, call: Call, version: int, author: object) -> Job:
        """It takes the place of an unfinished refit, and keeps what that one was asked to change."""
        if version != self.project.refresh().version and not self.last_changed_by(author):
            raise StaleError
        if call.action.name in self._refits:
            earlier, job = self._refits[call.action.name]
            if not job.future.done():
                job.cancel()
                call = replace(call, arguments=earlier.arguments | call.arguments)
        job = self.submit(lambda progress: self._perform(call, None, author, progress))
        self._refits[call.action.name] = call, job
        return job

    def _perform(self, call: Call, version: int | None, author: object, *progress: Progress) -> None:
        self.project.perform(call, version, *progress)
        self._author = (self.project.head.version, author)
