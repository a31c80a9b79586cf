"""Place new offers in the clusters of a saved analysis, and flag those that fit none."""

from __future__ import annotations

from argparse import ArgumentParser, Namespace
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from offermap.cli import options, streaming, terminal

if TYPE_CHECKING:
    import pandas as pd


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("analysis", type=Path, metavar="ANALYSIS", help="a file written by `cluster --save`")
    options.add_input(parser)
    options.add_output(parser)


def run(arguments: Namespace) -> None:
    from offermap.core.project.storage import open_model

    options.check_outputs(arguments)
    model, roles = open_model(arguments.analysis), options.roles_from(arguments)
    totals: Counter[str] = Counter()
    sizes: Counter[int] = Counter()
    notices: list[str] = []

    def assigned() -> Iterator[pd.DataFrame]:
        for offers in streaming.offer_batches(arguments, lambda batch: model.aligned(batch, **roles), notices):
            table = model.assign(offers, **roles)
            totals.update(offers=len(table), fits_none=int(table.fits_none.sum()))
            sizes.update(table.cluster.value_counts().to_dict())
            yield table

    streaming.write_all(assigned(), arguments)
    names = model.partition.names
    summary = {**totals, "placed": sizes.total(), "names": names, "sizes": {number: sizes[number] for number in names}}
    summary["notices"] = notices
    headline = f"{sizes.total():,} of {totals['offers']:,} offers placed; {totals['fits_none']:,} fit no cluster well"
    terminal.show(arguments, summary, [headline, *terminal.cluster_lines(names, sizes)])
