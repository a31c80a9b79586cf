"""Work that runs in the background, where neither a click nor a reload interrupts it."""

import logging
from collections.abc import Callable
from concurrent.futures import CancelledError, Executor
from typing import Any

from offermap.core.errors import OffermapError
from offermap.core.offers import NoTextError
from offermap.core.progress import Progress


class Job:
    """`work(progress)`, started at once. It never raises: `problem` says why it failed."""

    def __init__(self, worker: Executor, work: Callable[[Progress], Any]) -> None:
        self.step = ("Starting", 0.0)
        self.problem: str | None = None
        self.columns: tuple[str, ...] = ()  # to choose from, if it failed for want of a text column
        self._cancelled = False
        self.future = worker.submit(self._run, work)

    def cancel(self) -> None:
        """Stop it at the next step that it reports."""
        self._cancelled = True

    def _report(self, step: str, done: float) -> None:
        if self._cancelled:
            raise CancelledError
        self.step = (step, done)

    def _run(self, work: Callable[[Progress], Any]) -> Any:
        try:
            self._report(*self.step)
            return work(self._report)
        except CancelledError:
            pass
        except OffermapError as error:
            self.problem = None if self._cancelled else str(error)
            self.columns = error.names if isinstance(error, NoTextError) else ()
        except Exception as error:  # a fault of ours, or no memory left, must not cost the work on screen
            logging.getLogger(__name__).exception("Background work failed")
            self.problem = f"offermap failed ({type(error).__name__}). The terminal that started it has the details."
        return None
