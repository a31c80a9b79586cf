"""A stopwatch that also watches memory."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field

import psutil

Records = dict[str, tuple[float, float]]  # seconds and GiB, by feature


@dataclass
class Stopwatch:
    """Records seconds, and the peak memory of a process with its children (or of its children alone)."""

    children_only: bool = False
    records: Records = field(default_factory=dict)

    @contextmanager
    def __call__(self, feature: str) -> Iterator[None]:
        done, peaks = threading.Event(), [0]

        def watch() -> None:
            while not done.wait(0.05):
                peaks.append(self._memory())

        watcher, start = threading.Thread(target=watch), time.perf_counter()
        watcher.start()
        try:
            yield
        finally:
            seconds = time.perf_counter() - start
            done.set()
            watcher.join()
        self.records[feature] = seconds, max(*peaks, self._memory()) / 2**30

    def _memory(self) -> int:
        total, me = 0, psutil.Process()
        for process in me.children() if self.children_only else [me]:
            with suppress(psutil.Error):
                total += process.memory_info().rss
        return total
