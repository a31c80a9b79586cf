"""Read offers: from a file or a folder, from several files, from a DataFrame, or a batch at a time."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TypeAlias

import pandas as pd

from ..errors import OffermapError
from .adverts import is_advert
from .cells import unique_names, with_plain_types
from .columns import Asked, Columns, Roles
from .formats import joined, naming, read_adverts, read_parts
from .frames import to_arrow, to_frame
from .model import Offers
from .roles import find_columns
from .source import File, Part, Request, Upload, check_encoding, source_of
from .stack import stack

BATCH_BYTES = 1 << 25

Readable: TypeAlias = str | Path | Upload | Sequence[str | Path | Upload] | pd.DataFrame


def read_offers(
    source: Readable,
    *,
    encoding: str | None = None,
    **roles: Asked,
) -> Offers:
    """Read a file, a folder, several files as one table, or a DataFrame.

    Each of `roles` (the fields of `Columns`) names a column, or lists several; None lets it be found, and "" says that
    there is none. `encoding` overrides the one detected in a text file.
    """
    if isinstance(source, pd.DataFrame):
        offers = _offers(_frame_part(source), "table", roles)
        return replace(offers, table=offers.table.set_axis(source.index))
    files = [_file(item) for item in ([source] if isinstance(source, str | Path | Upload) else source)]
    if not files:
        raise OffermapError("No file was given. Choose at least one file of offers.")
    request = Request(roles, check_encoding(encoding) if encoding else None)
    if len(files) == 1:
        return _offers(joined(read_parts(files[0], request)), files[0].name, roles)
    return _offers(_several_files(files, request), f"{files[0].name} and {len(files) - 1} more", roles)


def as_offers(source: Offers | Readable, **roles: Asked) -> Offers:
    """Offers as they are given, with any `roles` changed; anything else is read first."""
    if not isinstance(source, Offers):
        return read_offers(source, encoding=None, **roles)
    return source.with_columns(**roles) if roles else source


def read_batches(path: str | Path, *, encoding: str | None = None, **roles: Asked) -> Iterator[Offers]:
    """A file's offers, in order, in bounded memory for delimited text and Parquet. The first batch sets the columns."""
    file = _file(path)
    request = Request(roles, check_encoding(encoding) if encoding else None, streaming=True)
    columns = None
    for part in _batches(read_parts(file, request)):
        if columns:
            yield Offers(to_frame(part.table), columns, file.name, part.notices, part.encoding)
        else:
            yield (first := _offers(part, file.name, roles))
            columns = first.columns
            del first  # so that memory holds one batch at a time


def _file(source: str | Path | Upload) -> File:
    if isinstance(source, Upload):
        return source
    path = Path(source)
    if path.is_fifo():  # a pipe can be read only once
        return Upload(path.name, path.read_bytes())
    return path if path.name else path.resolve()


def _several_files(files: Sequence[File], request: Request) -> Part:
    sources = []
    for file in files:
        with naming(file.name):
            if is_advert(source := source_of(file), request.encoding):
                sources.append(source)
    if len(sources) == len(files):
        return read_adverts(sources, request)
    own = replace(request, roles={})  # a column that is asked for need not be in every file
    return stack([joined(read_parts(file, own)) for file in files], [file.name for file in files], request.roles)


def _frame_part(frame: pd.DataFrame) -> Part:
    """Every row is kept, even an empty one, so that results line up with the caller's frame."""
    if frame.empty:
        raise OffermapError("The table holds no offers. Give it one row for each offer.")
    # A named index is a column too, unless it is the copy of one, as after `set_index(..., drop=False)`.
    if any(frame.index.names) and not set(frame.index.names) <= set(frame.columns):
        frame = frame.reset_index(allow_duplicates=True)
    table = with_plain_types(to_arrow(frame))
    return Part(table.rename_columns(unique_names(table.column_names)))


def _batches(parts: Iterable[Part]) -> Iterator[Part]:
    batch: list[Part] = []
    size = 0
    for part in parts:
        if size >= BATCH_BYTES and len(part.table):
            yield joined(batch)
            batch, size = [], 0
        batch.append(part)
        size += part.table.nbytes if len(part.table) else 0
    yield joined(batch)


def _offers(part: Part, name: str, roles: Roles) -> Offers:
    columns, notices = find_columns(part.table, part.roles or roles)
    offers = Offers(to_frame(part.table), Columns(), name, part.notices + notices, part.encoding)
    return offers.with_columns(**columns.by_role())
