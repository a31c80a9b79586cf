"""The time and memory that a process takes, or a block of code."""

import os
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

import psutil

Records = dict[str, tuple[float, float]]  # seconds and GiB, by feature
GENERATOR = Path(__file__).resolve().parents[1] / "sample_data/generator/generate.py"
TAGGERS = {"en": "en_core_web_sm", "fr": "fr_core_news_sm"}
PEAK_UNITS_IN_GIB = 2**30 if sys.platform == "darwin" else 2**20


class Cost(NamedTuple):
    """What a process took, and what it printed."""

    seconds: float
    gib: float
    output: str

    def __str__(self) -> str:
        return f"{self.seconds:6.1f} s {self.gib:5.2f} GiB"


def run(*words: object) -> Cost:
    """Run a process to its end, on Linux or macOS. Its peak memory starts from its parent's, so keep that small."""
    with tempfile.TemporaryFile("w+") as output, tempfile.TemporaryFile("w+") as errors:
        start = time.perf_counter()
        with subprocess.Popen(list(map(str, words)), stdout=output, stderr=errors) as process:
            _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
        output.seek(0), errors.seek(0)
        if status:
            sys.exit(f"{' '.join(map(str, words))} failed:\n{errors.read()}")
        return Cost(seconds, usage.ru_maxrss / PEAK_UNITS_IN_GIB, output.read())


def made_up(count: int, language: str, seed: int, folder: Path) -> Path:
    """A new file of made-up offers."""
    path = folder / f"{language}_{count}.csv"
    run(sys.executable, GENERATOR, "--count", count, "--language", language, "--seed", seed, "--out", path)
    return path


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
