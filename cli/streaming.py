"""What the commands share that read a file a batch at a time, so that it may be larger than memory."""

from __future__ import annotations

from argparse import Namespace
from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING

from offermap.cli import options, terminal

if TYPE_CHECKING:
    import pandas as pd

    from offermap.core.offers import Offers


def offer_batches(
    arguments: Namespace, prepare: Callable[[Offers], Offers] = lambda offers: offers, told: list[str] | None = None
) -> Iterator[Offers]:
    """The file's offers in order, as `prepare` leaves them. Each notice is shown once, and added to `told`."""
    from offermap.core.offers import read_batches

    told = [] if told is None else told
    batches = read_batches(arguments.file, encoding=arguments.encoding, **options.roles_from(arguments))
    for offers in map(prepare, batches):
        new = [notice for notice in offers.notices if notice not in told]
        terminal.notify(new)
        told += new
        yield offers


def write_all(tables: Iterable[pd.DataFrame], arguments: Namespace) -> None:
    """Write the tables to `--out` as one. With no such option they are still made, for the summary."""
    from offermap.core.offers import ExportChanges, write_batches

    if arguments.out:
        changes = ExportChanges(arguments.out.suffix)
        write_batches(map(changes.count, tables), arguments.out)
        terminal.notify(changes.notices)
    else:
        for _ in tables:
            pass
