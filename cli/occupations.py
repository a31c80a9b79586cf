"""Give each offer a family, an occupation and an ISCO-08 code, or its code in another framework."""

from __future__ import annotations

from argparse import ArgumentParser, Namespace
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from offermap.cli import options, streaming, terminal

if TYPE_CHECKING:
    import pandas as pd

LISTED = 15  # occupations, which fit on a screen


def configure(parser: ArgumentParser) -> None:
    options.add_input(parser)
    options.add_output(parser)
    parser.add_argument(
        "--framework", type=Path, metavar="PATH", help="ESCO, ROME or O*NET as downloaded, or your own table"
    )
    parser.add_argument("--language", type=str.lower, metavar="CODE", help="such as en or fr (default: from the text)")


def run(arguments: Namespace) -> None:
    options.check_outputs(arguments)
    counts: Counter[tuple[str, str]] = Counter()
    totals: Counter[str] = Counter()

    def counted() -> Iterator[pd.DataFrame]:
        for table in _tables(arguments):
            totals.update(offers=len(table))
            counts.update(table.groupby(["code", "occupation"], observed=True).size().to_dict())
            yield table

    streaming.write_all(counted(), arguments)
    commonest = terminal.commonest(counts, LISTED)
    top = [{"code": code, "occupation": name, "offers": count} for (code, name), count in commonest]
    headline = f"{counts.total():,} of {totals['offers']:,} rows were coded, in {len(counts):,} occupations"
    lines = [f"{count:9,}  {code}  {name}" for (code, name), count in commonest]
    summary = {**totals, "coded": counts.total(), "occupations": len(counts), "top": top}
    terminal.show(arguments, summary, [headline, *lines])


def _tables(arguments: Namespace) -> Iterator[pd.DataFrame]:
    """A saved analysis keeps its framework and the occupations that its user chose."""
    from offermap.core.jobs.coding import OccupationCoder
    from offermap.core.jobs.frameworks import read_framework
    from offermap.core.project.recognition import is_saved_analysis

    framework = read_framework(arguments.framework) if arguments.framework else None
    if is_saved_analysis(arguments.file):
        from offermap.core.describe.occupations import occupation_table

        analysis = options.analysis_from(arguments)
        yield occupation_table(replace(analysis, framework=framework or analysis.framework))
    else:
        yield from OccupationCoder(framework, arguments.language).code_batches(streaming.offer_batches(arguments))
