"""One visitor's work. It outlives a run of the page, so neither a click nor a refresh interrupts or loses it."""

import logging
import secrets
from collections.abc import Callable, Hashable
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor
from threading import Lock
from typing import Any, TypeVar
from weakref import WeakValueDictionary

from offermap.core.analysis import Analysis
from offermap.core.errors import OffermapError
from offermap.core.offers import Offers
from offermap.core.progress import Progress

Change = Callable[[Analysis, Progress], Analysis]
T = TypeVar("T")

KEPT_WORKSPACES = 8
KEPT_OFFERS = 400_000  # over all the workspaces that no browser has open


class Workspace:
    def __init__(self, analysis: Analysis) -> None:
        self.token = secrets.token_urlsafe(16)
        self.analysis = analysis
        self.touched = False  # whether a refresh would have anything to lose
        self.earlier: Analysis | None = None  # the last analysis whose corrections a change dropped
        self.new_offers: Offers | None = None  # brought to be placed in the clusters
        self.problem: str | None = None  # why a change failed, until the next one is asked for
        self.step = ("Starting", 0.0)
        self.changes: list[Future[None]] = []
        self._worker = ThreadPoolExecutor(max_workers=1)
        self._files_opened = 0
        self._derived: dict[str, tuple[tuple[Any, ...], Any]] = {}

    def update(self, analysis: Analysis) -> None:
        old, self.analysis, self.touched = self.analysis, analysis, True
        gone = _parts(old) - _parts(analysis)
        self._derived = {
            name: slot
            for name, slot in list(self._derived.items())
            if old.offers.table is analysis.offers.table and gone.isdisjoint(map(id, slot[0]))
        }

    def submit(self, change: Change, opens_file: bool = False) -> None:
        """Changes run in the background, in order. Opening a file abandons those that came before."""
        self.touched, self.problem = True, None
        self._files_opened += opens_file
        self.changes.append(self._worker.submit(self._apply, change, self._files_opened))

    def go_back(self) -> None:
        if earlier := self.earlier:
            self.submit(lambda *_: earlier, opens_file=True)

    def derived(self, name: str, depends_on: tuple[Any, ...], compute: Callable[[], T]) -> T:
        slots = self._derived  # `update` replaces it, so a result that comes too late is not kept
        slot = slots.get(name)
        if slot is None or not _same(slot[0], depends_on):
            slot = slots[name] = (depends_on, compute())
        return slot[1]

    def _apply(self, change: Change, files_opened: int) -> None:
        def progress(step: str, done: float) -> None:
            if files_opened != self._files_opened:
                raise CancelledError
            self.step = (step, done)

        try:
            progress("Starting", 0.0)
            analysis = change(self.analysis, progress)
            progress("Drawing", 1.0)
        except CancelledError:
            return
        except OffermapError as error:
            self.problem = str(error)
            return
        except Exception as error:  # a fault of ours, or no memory left, must not cost the work on screen
            logging.getLogger(__name__).exception("A change failed")
            self.problem = f"offermap failed ({type(error).__name__}). The terminal that started it has the details."
            return
        if _drops_corrections(self.analysis, analysis):
            self.earlier = self.analysis
        elif analysis is self.earlier:
            self.earlier = None
        self.update(analysis)


class Shelf:
    """Finds a workspace by its token while a browser has it open, and keeps the latest few after that."""

    def __init__(self) -> None:
        self._alive: WeakValueDictionary[str, Workspace] = WeakValueDictionary()
        self._latest: list[Workspace] = []
        self._lock = Lock()

    def find(self, token: str) -> Workspace | None:
        return self._alive.get(token)

    def keep(self, workspace: Workspace) -> None:
        with self._lock:
            self._alive[workspace.token] = workspace
            latest = [workspace, *(other for other in self._latest if other is not workspace)][:KEPT_WORKSPACES]
            while len(latest) > 1 and sum(len(kept.analysis.offers) for kept in latest) > KEPT_OFFERS:
                latest.pop()
            self._latest = latest


def _drops_corrections(old: Analysis, new: Analysis) -> bool:
    lost_edits = bool(old.partition.edits) and new.partition is not old.partition
    return lost_edits or (bool(old.decisions) and new.decisions is not old.decisions)


def _parts(analysis: Analysis) -> set[int]:
    """The identities of an analysis and of the large things that it holds."""
    parts = (analysis.offers, analysis.corpus, analysis.corpus.counts, analysis.space, analysis.points)
    return set(map(id, (analysis, analysis.partition, *parts)))


def _same(old: Any, new: Any) -> bool:
    if old is new:
        return True
    if isinstance(old, tuple | list) and isinstance(new, tuple | list):
        return len(old) == len(new) and all(map(_same, old, new))
    if isinstance(old, dict) and isinstance(new, dict):
        return _same(list(old.items()), list(new.items()))
    return isinstance(old, Hashable) and isinstance(new, Hashable) and bool(old == new)
