"""Time every feature through the library, the command line and the dashboard, beside plain scikit-learn.

python benchmarks/speed.py                               made-up offers, from a fresh seed
python benchmarks/speed.py --sizes 2000 --through library
python benchmarks/speed.py --files offers.csv            any CSV with title, description and label
"""

import json
import secrets
import subprocess
import sys
import tempfile
from argparse import ArgumentParser
from collections.abc import Callable
from pathlib import Path

import pandas as pd
from browser import made_up, time_dashboard
from timing import Records, Stopwatch

from offermap.core.settings import PAPER_METHODS

HERE = Path(__file__).resolve().parent
OFFERMAP = Path(sys.executable).with_name("offermap")
WHOLE_PEER = "file to file"


def run(*words: object) -> str:
    done = subprocess.run(list(map(str, words)), capture_output=True, text=True)
    if done.returncode:
        sys.exit(done.stderr)
    return done.stdout


def time_peer(path: Path, word: str, folder: Path) -> Records:
    timed, clusters = Stopwatch(children_only=True), pd.read_csv(path, usecols=["label"]).label.nunique()
    with timed(WHOLE_PEER):
        stages = json.loads(run(sys.executable, HERE / "peer.py", path, clusters, folder / "peer.csv"))
    return timed.records | {stage: (seconds, float("nan")) for stage, seconds in stages.items()}


def time_library(path: Path, word: str, folder: Path) -> Records:
    return json.loads(run(sys.executable, HERE / "library.py", path, word))


def time_commands(path: Path, word: str, folder: Path) -> Records:
    timed, saved, out = Stopwatch(children_only=True), folder / "saved.offermap", ("--out", folder / "out.csv")
    commands: dict[str, tuple[object, ...]] = {
        "cluster": ("cluster", path, *out),
        **{f"cluster {method}": ("cluster", path, "--method", method, *out) for method in PAPER_METHODS},
        "cluster, no labels": ("cluster", path, "--label", "", *out),
        "cluster --save": ("cluster", path, "--save", saved),
        "assign": ("assign", saved, path, *out),
        "report": ("report", saved, "--out", folder / "report.html"),
        **{name: (name, path, *out) for name in ("compare", "classify", "topics")},
        **{name: (name, path, word, *out) for name in ("search", "words")},
    }
    for feature, words in commands.items():
        with timed(feature):
            run(OFFERMAP, *words)
    return timed.records


FRONT_ENDS: dict[str, Callable[[Path, str, Path], Records]] = {
    "library": time_library,
    "commands": time_commands,
    "dashboard": time_dashboard,
}


def measure(path: Path, word: str, through: list[str], folder: Path) -> pd.DataFrame:
    """`ratio` is the peer's time over ours: for the same stage where it has one, else for its whole run."""
    timings = {"scikit-learn": time_peer(path, word, folder)}
    timings |= {name: FRONT_ENDS[name](path, word, folder) for name in through}
    peer = {stage: seconds for stage, (seconds, _) in timings["scikit-learn"].items()}
    rows = [
        (path.stem, name, feature, seconds, memory, peer.get(feature, peer[WHOLE_PEER]) / seconds)
        for name, records in timings.items()
        for feature, (seconds, memory) in records.items()
    ]
    return pd.DataFrame(rows, columns=["file", "through", "feature", "seconds", "GiB", "ratio"])


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--sizes", type=int, nargs="+", default=[2_000, 20_000, 200_000])
    parser.add_argument("--languages", nargs="+", choices=("en", "fr"), default=["en", "fr"])
    parser.add_argument("--files", type=Path, nargs="+", help="instead of made-up offers")
    parser.add_argument("--word", default="budget", help="to search for")
    parser.add_argument("--through", nargs="+", choices=FRONT_ENDS, default=list(FRONT_ENDS))
    parser.add_argument("--seed", type=int, default=secrets.randbelow(10**6))
    arguments = parser.parse_args()
    print(f"seed {arguments.seed}")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        made = (
            made_up(n, language, arguments.seed, folder) for language in arguments.languages for n in arguments.sizes
        )
        for path in arguments.files or made:
            table = measure(path, arguments.word, arguments.through, folder)
            print(table.to_string(index=False, float_format="{:.2f}".format, na_rep=""), flush=True)


if __name__ == "__main__":
    main()
