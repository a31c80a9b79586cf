"""Time each command beside a peer, as whole processes from file to file, and print the ratio and its target.

python benchmarks/speed.py                            every group, on made-up offers from a fresh seed
python benchmarks/speed.py cluster features --large en_offers.csv fr_offers.csv

A file needs the columns title, description and label. One whose name starts with fr_ is French. If it has no
column called date, `trends` and its peer run on made-up offers.
"""

import csv
import secrets
import shlex
import sys
import tempfile
from argparse import ArgumentParser, Namespace, RawDescriptionHelpFormatter
from collections.abc import Iterator
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

from timing import TAGGERS, Cost, made_up, run

HERE = Path(__file__).resolve().parent
OFFERMAP = Path(sys.executable).with_name("offermap")
FEATURES = {
    **dict.fromkeys(("occupations", "skills", "pay", "trends", "search", "words", "topics"), 3.5),
    "classify": 2.5,
}
TIMES_LARGER, MOST_GIB = 10, 3  # for a million offers


class Row(NamedTuple):
    """A line of the table. It meets its target if it is that many times as fast as the peer, within `most_gib`."""

    work: str
    file: Path
    ours: Cost
    peer: str
    theirs: Cost
    target: float | None
    most_gib: float = float("inf")

    def __str__(self) -> str:
        ratio = self.theirs.seconds / self.ours.seconds
        line = f"{self.work:17}{self.file.stem:18}{self.ours}   {self.peer:16}{self.theirs}  {ratio:6.2f}x"
        if self.target is None:
            return line
        is_met = ratio >= self.target and self.ours.gib < self.most_gib
        return f"{line}  target {self.target:g}x: {'met' if is_met else 'MISSED'}"


class Bench:
    """Each public method yields a group of rows. Files are made, and peers run, once and only at need."""

    def __init__(self, options: Namespace, folder: Path) -> None:
        self._options, self._folder = options, folder
        self._made_up, self._peer, self._ours = cache(self._generate), cache(self._run_peer), cache(self._run_ours)

    def cluster(self) -> Iterator[Row]:
        for file in self._large():
            theirs = self._peer("sklearn", file)
            yield Row("cluster", file, self._ours("cluster", file), "scikit-learn", theirs, 5, theirs.gib)

    def features(self) -> Iterator[Row]:
        for command, target in FEATURES.items():
            file = self._large()[0]
            if command == "trends" and not has_dates(file):
                file = self._made_up("en", self._options.count)
            query = [self._options.word] if command in ("search", "words") else []
            ours = self._ours(command, file, *query)
            yield Row(command, file, ours, "scikit-learn", self._peer("sklearn", file), target)

    def paper(self) -> Iterator[Row]:
        file = self._small()
        if find_spec(TAGGERS[language_of(file)]) is None:
            print(f"The paper's peers were not run. They need spaCy's {TAGGERS[language_of(file)]}.")
            return
        for command, peer, target in (("cluster", "paper", 20), ("compare", "study", 8)):
            yield Row(command, file, self._ours(command, file), peer, self._peer(peer, file), target)

    def million(self) -> Iterator[Row]:
        file = self._large()[0]
        huge = self._folder / f"{file.stem}_x{TIMES_LARGER}.csv"
        run(sys.executable, HERE / "enlarge.py", file, TIMES_LARGER * self._options.count, huge)
        once = self._ours("cluster", file)
        scaled = once._replace(seconds=TIMES_LARGER * once.seconds)
        ours = run(OFFERMAP, "cluster", huge, "--out", self._folder / "out.csv")
        yield Row("cluster", huge, ours, f"{TIMES_LARGER} x a tenth", scaled, 1, MOST_GIB)

    def skills(self) -> Iterator[Row]:
        """From text to matches, so without the imports and the reading of the file."""
        file = self._large()[0]
        ours, theirs = (self._self_timed("skills.py", file, language_of(file), by) for by in ("offermap", "spacy"))
        yield Row("finding skills", file, ours, "PhraseMatcher", theirs, 10)

    def exports(self) -> Iterator[Row]:
        """Their target is set against the first release, so without `--release` they stand beside scikit-learn."""
        release, many = self._options.release, self._made_up("en", 2 * self._options.count)
        for command, file, suffix in (("report", self._small(), ".html"), ("cluster", many, ".xlsx")):
            words = (command, file, "--out", self._folder / f"out{suffix}")
            work, ours = f"{command} to {suffix}", run(OFFERMAP, *words)
            if release:
                yield Row(work, file, ours, "first release", run(*shlex.split(release), *words), 2)
            else:
                yield Row(work, file, ours, "scikit-learn", self._peer("sklearn", file), None)

    def _large(self) -> list[Path]:
        return self._options.large or [self._made_up(language, self._options.count) for language in ("en", "fr")]

    def _small(self) -> Path:
        return self._options.small or self._made_up("en", 2_000)

    def _generate(self, language: str, count: int) -> Path:
        return made_up(count, language, self._options.seed, self._folder)

    def _run_peer(self, peer: str, file: Path) -> Cost:
        return run(sys.executable, HERE / "peers.py", peer, file, language_of(file), self._folder / "peer.csv")

    def _run_ours(self, command: str, *words: object) -> Cost:
        """The median run. A few seconds vary more with the machine's other work than a peer's half minute does."""
        costs = [run(OFFERMAP, command, *words, "--out", self._folder / "out.csv") for _ in range(self._options.runs)]
        return sorted(costs)[len(costs) // 2]

    def _self_timed(self, script: str, *words: object) -> Cost:
        cost = run(sys.executable, HERE / script, *words)
        return cost._replace(seconds=float(cost.output))


def language_of(file: Path) -> str:
    return "fr" if file.name.startswith("fr_") else "en"


def has_dates(file: Path) -> bool:
    with file.open(encoding="utf-8-sig", newline="") as lines:
        return "date" in next(csv.reader(lines))


def main() -> None:
    groups = [name for name in vars(Bench) if not name.startswith("_")]
    parser = ArgumentParser(description=__doc__, formatter_class=RawDescriptionHelpFormatter)
    parser.add_argument("groups", nargs="*", metavar="GROUP", help=f"among {', '.join(groups)} (default: all)")
    parser.add_argument("--large", type=Path, nargs="+", metavar="FILE", help="the first also serves the other groups")
    parser.add_argument("--small", type=Path, metavar="FILE", help="about 2,000 offers, for the paper and the report")
    parser.add_argument("--count", type=int, default=100_000, help="of the offers in a large file")
    parser.add_argument("--word", default="budget", help="to search for")
    parser.add_argument("--runs", type=int, default=3, help="of each command, to take the median (default: 3)")
    parser.add_argument("--release", metavar="COMMAND", help="that runs the first release's offermap")
    parser.add_argument("--seed", type=int, default=secrets.randbelow(10**6))
    options = parser.parse_args()
    if unknown := set(options.groups) - set(groups):
        parser.error(f"no group is called {', '.join(sorted(unknown))}")
    print(f"seed {options.seed}")
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(options, Path(folder))
        for group in options.groups or groups:
            for row in getattr(bench, group)():
                print(row, flush=True)


if __name__ == "__main__":
    main()
