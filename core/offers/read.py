"""Read offers: from one file, from several, from a DataFrame, or a batch at a time."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

import pandas as pd
import pyarrow as pa

from ..errors import OffermapError
from .cells import to_arrow, to_frame, unique_names, without_views
from .columns import Asked, Columns, Roles
from .formats import read_parts
from .model import Offers
from .roles import find_columns
from .source import File, Part, Upload
from .stack import stack

BATCH_BYTES = 1 << 25


def read_offers(source: str | Path | Upload | Sequence[str | Path | Upload] | pd.DataFrame, **roles: Asked) -> Offers:
    """Read a file, several files as one table, or a DataFrame.

    Each of `roles` (the fields of `Columns`) names a column; None lets it be found, and "" says that there is none.
    """
    if isinstance(source, pd.DataFrame):
        offers = _offers(_frame_part(source), "table", roles)
        return replace(offers, table=offers.table.set_axis(source.index))
    files = [_file(item) for item in ([source] if isinstance(source, str | Path | Upload) else source)]
    if not files:
        raise OffermapError("No file was given. Choose at least one file of offers.")
    parts = [_joined(read_parts(file)) for file in files]
    if len(files) == 1:
        return _offers(parts[0], files[0].name, roles)
    part, aligned = stack(parts, [file.name for file in files], roles)
    return _offers(part, f"{files[0].name} and {len(files) - 1} more", aligned)


def read_batches(path: str | Path, **roles: Asked) -> Iterator[Offers]:
    """A file's offers, in order, in bounded memory for delimited text and Parquet. The first batch sets the columns."""
    file = _file(path)
    columns = None
    for part in _batches(read_parts(file, streaming=True)):
        offers = (
            Offers(to_frame(part.table), columns, file.name, part.notices)
            if columns
            else _offers(part, file.name, roles)
        )
        columns = offers.columns
        yield offers


def _file(source: str | Path | Upload) -> File:
    if isinstance(source, Upload):
        return source
    path = Path(source)
    if path.is_fifo():  # a pipe can be read only once
        return Upload(path.name, path.read_bytes())
    return path


def _frame_part(frame: pd.DataFrame) -> Part:
    """Every row is kept, even an empty one, so that results line up with the caller's frame."""
    if frame.empty:
        raise OffermapError("The table holds no offers. Give it one row for each offer.")
    if any(frame.index.names):
        frame = frame.reset_index(allow_duplicates=True)
    table = without_views(to_arrow(frame))
    return Part(table.rename_columns(unique_names(table.column_names)))


def _joined(parts: Iterable[Part]) -> Part:
    parts = list(parts)
    tables = [part.table for part in parts if len(part.table)]
    return Part(pa.concat_tables(tables), tuple(dict.fromkeys(notice for part in parts for notice in part.notices)))


def _batches(parts: Iterable[Part]) -> Iterator[Part]:
    batch: list[Part] = []
    size = 0
    for part in parts:
        if size >= BATCH_BYTES and len(part.table):
            yield _joined(batch)
            batch, size = [], 0
        batch.append(part)
        size += part.table.nbytes if len(part.table) else 0
    yield _joined(batch)


def _offers(part: Part, name: str, roles: Roles) -> Offers:
    columns, notices = find_columns(part.table, roles)
    return Offers(to_frame(part.table), Columns(), name, part.notices + notices).with_columns(**columns.by_role())
