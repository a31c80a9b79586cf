"""Time how a project saves and reopens: python benchmarks/projects.py FILE.

`sample_data/generator/generate.py --count 200000 --out FILE` makes a file of the size that the targets are set for.
"""

import os
import statistics
import tempfile
import time
from argparse import ArgumentParser
from collections.abc import Callable
from functools import partial
from pathlib import Path

import offermap
from offermap.core import editing
from offermap.core.analysis import Analysis
from offermap.core.describe.neighbourhood import neighbourhood
from offermap.core.labels.decisions import decide_jobs
from offermap.core.project.calls import Call
from offermap.core.project.project import Project

REPEATS = 20


def timed(work: Callable[[], object]) -> tuple[float, float]:
    """Seconds on the clock, and of processor time."""
    clock, processor = time.perf_counter(), time.process_time()
    work()
    return time.perf_counter() - clock, time.process_time() - processor


def show(feature: str, *runs: tuple[float, float]) -> None:
    clock, processor = (statistics.median(times) for times in zip(*runs, strict=True))
    print(f"{feature:<44}{clock:8.3f}{processor:8.3f}{max(runs)[0]:9.3f}", flush=True)


def sync_a_line(path: Path) -> None:
    """The least that any durable save costs on this disk."""
    with path.open("ab") as file:
        file.write(b"0" * 300)
        file.flush()
        os.fsync(file.fileno())


def time_changes(analysis: Analysis, folder: Path) -> None:
    project = Project(folder, analysis)
    _ = neighbourhood(analysis), analysis.totals  # as when the map is on show
    show("first write, in the background", timed(project.save))
    calls = {
        "rename a cluster, and save": [Call.of(editing.rename, 1, f"Name {turn}") for turn in range(REPEATS)],
        "decide a label, and save": [Call.of(decide_jobs, [row], "Ours") for row in range(REPEATS)],
        "merge two clusters, and save": [Call.of(editing.merge, [kept, kept + 1]) for kept in (2, 4, 6)],
    }
    for feature, repeated in calls.items():
        show(feature, *(timed(partial(project.perform, call)) for call in repeated))
    show("undo, and save", *(timed(partial(project.go, -1)) for _ in range(REPEATS)))
    project.keep_results()


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path)
    parser.add_argument("--keep", type=Path, metavar="FOLDER", help="make the project there, and leave it")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        folder = arguments.keep or Path(name) / "project"
        print(f"{'seconds':<44}{'median':>8}{'CPU':>8}{'slowest':>9}")
        show(
            "peer: append a line, and sync", *(timed(partial(sync_a_line, Path(name) / "line")) for _ in range(REPEATS))
        )
        time_changes(offermap.analyse(arguments.file), folder)
        opened: list[Analysis] = []
        show("reopen", timed(lambda: opened.append(Project.open(folder).analysis)))
        show("then what the map needs", timed(lambda: (neighbourhood(opened[0]), opened[0].totals)))
        print(
            f"{len(opened[0].offers):,} offers, {sum(file.stat().st_size for file in folder.iterdir()) / 1e6:,.0f} MB"
        )


if __name__ == "__main__":
    main()
