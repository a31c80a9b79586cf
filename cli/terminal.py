"""Results go to standard output; progress and notices go to standard error."""

from __future__ import annotations

import json
import re
import sys
from argparse import Namespace
from collections import Counter
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    import pandas as pd

CONTROL_CODES = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")  # in an offer's text, they would drive the terminal


def progress(step: str, done: float) -> None:
    """Show a step that is starting, unless a program reads standard error."""
    if sys.stderr.isatty():
        print(f"{done:4.0%} {step}", file=sys.stderr)


def notify(notices: Iterable[str]) -> None:
    """Show each notice on a line."""
    for notice in notices:
        print(CONTROL_CODES.sub(" ", notice), file=sys.stderr)


def commonest(counts: Counter[tuple[str, str]], most: int) -> list[tuple[tuple[str, str], int]]:
    """As `most_common`, with ties in alphabetical order, so that the order of the rows plays no part."""
    return sorted(counts.items(), key=lambda item: (-item[1], item[0]))[:most]


def cluster_lines(names: Mapping[int, str], sizes: Mapping[int, int]) -> list[str]:
    """A line for each cluster, with its number, size and name."""
    return [f"{number:4}  {sizes[number]:9,}  {name}" for number, name in names.items()]


def records(table: pd.DataFrame) -> list[dict[str, Any]]:
    """Plain values for JSON, with null for what is missing."""
    return json.loads(table.to_json(orient="records"))


def show(arguments: Namespace, summary: dict[str, Any], lines: Iterable[str]) -> None:
    """Print the summary for a program, or the lines for a person."""
    text = json.dumps(summary) if arguments.json else CONTROL_CODES.sub(" ", "\n".join(lines))
    encoding = sys.stdout.encoding or "utf-8"  # a redirected Windows console takes only its code page
    print(text.encode(encoding, errors="replace").decode(encoding))
