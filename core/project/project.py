"""An analysis with its history, which saves itself at each change."""

from contextlib import AbstractContextManager
from dataclasses import asdict, dataclass
from datetime import UTC, datetime
from pathlib import Path
from threading import RLock
from typing import Any

import pyarrow as pa

from .. import editing
from ..analysis import Analysis
from ..errors import OffermapError
from ..progress import Progress, silent
from . import actions  # noqa: F401  (registers them)
from .calls import Call
from .damage import check_version, reading
from .folder import Folder
from .history import History, Step
from .kept import keep_results, recall_results
from .members import decode, encode
from .schema import VERSION, read_sections, write_sections


class StaleError(OffermapError):
    """An action was asked for on a version of the project that is no longer the latest."""

    def __init__(self) -> None:
        super().__init__("That was not done, because the project had changed. Here it is as it stands now.")


@dataclass(frozen=True)
class Head:
    """An analysis and its version, which are replaced together."""

    analysis: Analysis
    version: int


class Project:
    """Nothing is written until `save` or the first change. It is safe to use from several threads."""

    def __init__(self, path: Path, analysis: Analysis) -> None:
        self.id = path.name
        self.head = Head(analysis, 0)
        self.history = History()
        self.card: dict[str, Any] = {
            "version": VERSION,
            "name": analysis.offers.name,
            "offers": len(analysis.offers),
            "choices": {},
        }
        self.save_error: str | None = None  # why the latest changes are in memory alone
        self._folder = Folder(path)
        self._lock = RLock()
        self._is_closed = False

    @classmethod
    def open(cls, path: Path) -> "Project":
        """The project in a folder, as its last whole change left it."""
        folder = Folder(path)
        card = folder.card()
        name = card.get("name", path.name)
        with _reading(name):
            check_version(name, card.get("version", VERSION))
            history = _history_of(folder)
            project = cls(path, read_sections(history.sections(), folder))
        recall_results(project.analysis, history.sections(), path)
        project.card = project.card | card
        project._folder = folder
        project._move_to(project.analysis, history)
        return project

    @property
    def analysis(self) -> Analysis:
        """As it stands."""
        return self.head.analysis

    @property
    def name(self) -> str:
        """The one that the user gave, or else the file's."""
        return self.card["name"]

    @property
    def is_saved(self) -> bool:
        """Whether every change is on disk."""
        return self._folder.is_saved

    @property
    def undoable(self) -> bool:
        """Whether there is a step to undo, or an edit that came with the file."""
        return self.history.can_undo if self.history.done else bool(self.analysis.partition.edits)

    def steps(self) -> History:
        """The history, from the opening of the file."""
        with self._lock:
            self._begin()
            return self.history

    def perform(self, call: Call, version: int | None = None, progress: Progress = silent) -> None:
        """Make a change, and save it. `version` is the one that the user was looking at.

        Raises:
            StaleError: The project has changed since that version.
        """
        before = self._checked(version)
        after = call.apply(before.analysis, progress)
        with self._lock:
            progress("Saving", 1.0)
            if self._checked(None if call.action.refit else before.version) is before:
                if after is not before.analysis:
                    self._begin()
                    logged = encode(call.logged(before.analysis), self._folder)
                    sections = write_sections(after, self._folder, since=before.analysis)
                    step = Step(call.sentence(before.analysis), _now(), sections, call.action.name, logged)
                    self._commit({"event": "step", "step": asdict(step)}, after)
                return
        self.perform(call, None, progress)  # the user edited during the refit, which must carry that edit too

    def go(self, steps: int, version: int | None = None) -> None:
        """Undo that many steps if it is negative, or redo them, as far as there are any."""
        with self._lock:
            head = self._checked(version)
            self._begin()
            done, undone = len(self.history.done), len(self.history.undone)
            event = {"event": "go", "to": min(max(done + steps, 1), done + undone)}
            if event["to"] != done:
                self._commit(event, self._analysis_at(self.history.after(event), head.analysis))

    def replay(self) -> Analysis:
        """What the logged actions give when they are performed again, by today's code, on the file as it was opened."""
        done = self.steps().done
        opened = History(tuple(step for step in done if step.action is None))
        analysis = read_sections(opened.sections(), self._folder)
        for step in done:
            if step.action:
                analysis = Call.from_log(step.action, decode(step.arguments, self._folder), analysis).apply(analysis)
        return analysis

    def save(self) -> None:
        """Write all that is not on disk yet. If that fails, `save_error` says why, and the work goes on in memory."""
        with self._lock:
            if self._is_closed:
                return
            self._begin()
            try:
                self._folder.save(self.card)
                self.save_error = None
            except (OSError, MemoryError, pa.ArrowException) as error:
                self.save_error = getattr(error, "strerror", None) or str(error) or "There is no memory left"

    def keep_results(self) -> None:
        """Write the slow results that are known by now, and that reopening would need."""
        with self._lock:
            if self.is_saved and not self._is_closed:
                keep_results(self.analysis, self.history.sections(), self._folder.path)

    def close(self) -> None:
        """Finish any write under way, and make no more, so that the folder can be deleted."""
        with self._lock:
            self._is_closed = True

    def update_card(self, **values: Any) -> None:
        """Change the project's name, or the choices of view. Neither is part of the history."""
        with self._lock:
            self.card = self.card | values
            if self.is_saved:
                self.save()

    def refresh(self) -> Head:
        """The latest version, with whatever another offermap has saved in the same folder."""
        if self._lock.acquire(blocking=False):  # a save under way must not hold up a page
            try:
                if self._folder.changed_elsewhere():
                    with _reading(self.name):
                        history = _history_of(self._folder)
                    self._move_to(self._analysis_at(history, self.analysis), history)
            finally:
                self._lock.release()
        return self.head

    def _checked(self, version: int | None) -> Head:
        head = self.refresh()
        if self._is_closed or version not in (None, head.version):
            raise StaleError
        return head

    def _begin(self) -> None:
        """Record the file as it was opened. The edits that came with it are steps too, so that they can be undone."""
        if self.history.done:
            return
        states = [self.analysis]
        while states[0].partition.edits:
            states.insert(0, editing.undo(states[0]))
        history = self.history
        for before, state in zip([None, *states], states, strict=False):
            sentence = state.partition.last_edit if before else f"Opened {state.offers.name}"
            step = Step(sentence, _now(), write_sections(state, self._folder, since=before))
            self._folder.log(event := {"event": "step", "step": asdict(step)})
            history = history.after(event)
        self.history = history

    def _commit(self, event: dict[str, Any], analysis: Analysis) -> None:
        self._folder.log(event)
        self.card = self.card | {"offers": len(analysis.offers)}
        self.save()
        self._move_to(analysis, self.history.after(event))

    def _move_to(self, analysis: Analysis, history: History) -> None:
        self.history, self.head = history, Head(analysis, history.version)

    def _analysis_at(self, history: History, current: Analysis) -> Analysis:
        held, wanted = self.history.sections(), history.sections()
        with _reading(self.name):
            if held["offers"] != wanted["offers"] or held.keys() - wanted.keys():
                return read_sections(wanted, self._folder)
            changed = {name: member for name, member in wanted.items() if member != held.get(name)}
            return read_sections(changed, self._folder, onto=current)


def _history_of(folder: Folder) -> History:
    history = History()
    for event in folder.events():
        history = history.after(event)
    return history


def _reading(name: str) -> AbstractContextManager[None]:
    return reading(name, f"The project “{name}” is damaged. Open its file of offers, or a copy that you saved, again.")


def _now() -> str:
    return datetime.now(UTC).isoformat(timespec="seconds")
