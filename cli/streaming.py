"""What the commands share that read a file a batch at a time, so that it may be larger than memory."""

from __future__ import annotations

from argparse import Namespace
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from offermap.cli import options, terminal

if TYPE_CHECKING:
    import pandas as pd

    from offermap.core.offers import Offers


def offer_batches(arguments: Namespace) -> Iterator[Offers]:
    """The file's offers in order. Each notice is shown once."""
    from offermap.core.offers import read_batches

    told: set[str] = set()
    for offers in read_batches(arguments.file, encoding=arguments.encoding, **options.roles_from(arguments)):
        terminal.notify(notice for notice in offers.notices if notice not in told)
        told.update(offers.notices)
        yield offers


def write_all(tables: Iterable[pd.DataFrame], arguments: Namespace) -> None:
    """Write the tables to `--out` as one. With no such option they are still made, for the summary."""
    from offermap.core.offers import write_batches

    if arguments.out:
        write_batches(tables, arguments.out)
    else:
        for _ in tables:
            pass
