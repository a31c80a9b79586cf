"""Write results beside their input, atomically, so that no text ever becomes a formula."""

import codecs
import io
import os
import secrets
import shutil
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from itertools import chain
from pathlib import Path
from typing import BinaryIO

import pandas as pd
import pyarrow as pa
import pyarrow.csv

from ..batches import lazily
from ..errors import OffermapError
from .cells import TEXT
from .changes import defused
from .frames import to_arrow
from .typed import as_one_type
from .xlsx_writer import write_xlsx

TABLE_SUFFIXES = (".xlsx", ".csv", ".parquet")
_TEXT_ROWS, _PARQUET_ROWS = 1_000, 20_000  # rows converted at a time


def check_output(path: str | Path, *inputs: str | Path, suffixes: Sequence[str] = TABLE_SUFFIXES) -> None:
    """Refuse, before any long work, an output that cannot be written or would replace an input."""
    path = Path(path)
    if suffixes and path.suffix.lower() not in suffixes:
        raise OffermapError(f"Cannot write “{path.name}”: end its name with {' or '.join(suffixes)}.")
    with _writing(path):
        if not path.parent.is_dir():
            raise OffermapError(f"The folder “{path.parent}” does not exist. Create it, or choose another.")
        if not os.access(path.parent, os.W_OK):
            raise OffermapError(f"The folder “{path.parent}” is read-only. Choose another.")
        if path.is_dir():
            raise OffermapError(f"“{path}” is a folder. Give the output a file's name.")
        if path.exists() and any(Path(source).exists() and path.samefile(source) for source in inputs):
            raise OffermapError(f"“{path}” is an input file, and would be overwritten. Give the output another name.")


@contextmanager
def atomic(path: str | Path) -> Iterator[Path]:
    """A temporary path that takes the place of `path` if the block succeeds, and vanishes if not."""
    target = Path(os.path.realpath(path))
    temporary = target.with_name(f".offermap-{secrets.token_hex(6)}{target.suffix}")
    with _writing(Path(path)):
        try:
            temporary.touch(exist_ok=False)
            if target.is_file():  # a private file stays private
                shutil.copymode(target, temporary)
            yield temporary
            temporary.replace(target)
        finally:
            with suppress(OSError):
                temporary.unlink()


def write_table(frame: pd.DataFrame, path: str | Path) -> None:
    """Write a .csv, .xlsx or .parquet file, by the path's suffix. An earlier file stays until the new one is whole."""
    write_batches([frame], path)


def write_batches(frames: Iterable[pd.DataFrame], path: str | Path) -> None:
    """Write frames with the same columns as one table, holding one at a time."""
    check_output(path)
    with atomic(path) as temporary, temporary.open("wb") as sink:
        _write(frames, sink, Path(path).suffix)


def table_bytes(frame: pd.DataFrame, suffix: str) -> bytes:
    """The file that `write_table` would write under this suffix."""
    sink = io.BytesIO()
    with _writing(Path(f"the {suffix} file")):  # a large workbook goes through the disk
        _write([frame], sink, suffix)
    return sink.getvalue()


def write_workbook(sheets: Mapping[str, pd.DataFrame], path: str | Path) -> None:
    """Write an .xlsx file with a sheet for each frame, as `write_table` writes one."""
    check_output(path, suffixes=[".xlsx"])
    with atomic(path) as temporary, temporary.open("wb") as sink:
        write_xlsx({name: [to_arrow(frame)] for name, frame in sheets.items()}, sink)


def workbook_bytes(sheets: Mapping[str, pd.DataFrame]) -> bytes:
    """The file that `write_workbook` would write."""
    sink = io.BytesIO()
    with _writing(Path("the workbook")):
        write_xlsx({name: [to_arrow(frame)] for name, frame in sheets.items()}, sink)
    return sink.getvalue()


@contextmanager
def _writing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise OffermapError(
            f"Cannot write “{path}”: {error.strerror or error}. Close it if it is open, or choose another place."
        ) from error


def _write(frames: Iterable[pd.DataFrame], sink: BinaryIO, suffix: str) -> None:
    tables: Iterator[pa.Table] = map(to_arrow, frames)
    if suffix.lower() == ".xlsx":
        write_xlsx({"Offers": tables}, sink)
        return
    if suffix.lower() == ".parquet":
        tables = (pa.table(list(map(as_one_type, table.columns)), table.column_names) for table in tables)
    writer = {".csv": _write_csv, ".parquet": _write_parquet}[suffix.lower()]
    first = next(tables, pa.table({}))
    writer(first.schema, chain([first], tables), sink)


def _write_csv(schema: pa.Schema, tables: Iterable[pa.Table], sink: BinaryIO) -> None:
    sink.write(codecs.BOM_UTF8)  # without it, Excel garbles accents
    names = defused(pa.chunked_array([schema.names], TEXT)).to_pylist()
    pyarrow.csv.write_csv(pa.table([pa.array([], TEXT)] * len(names), names=names), sink)
    parts = (table.slice(start, _TEXT_ROWS) for table in tables for start in range(0, len(table), _TEXT_ROWS))
    sink.writelines(lazily(_csv_lines, parts))


def _csv_lines(table: pa.Table) -> pa.Buffer:
    cells = [column if pa.types.is_integer(column.type) else defused(column) for column in table.columns]
    lines = pa.BufferOutputStream()
    pyarrow.csv.write_csv(pa.table(cells, table.column_names), lines, pyarrow.csv.WriteOptions(include_header=False))
    return lines.getvalue()


def _write_parquet(schema: pa.Schema, tables: Iterable[pa.Table], sink: BinaryIO) -> None:
    from pyarrow.parquet import ParquetWriter

    # A Categorical's type depends on its categories, which may differ from one batch to the next.
    schema = pa.schema((field.name, _plain_type(field.type)) for field in schema)
    with ParquetWriter(sink, schema) as writer:
        for table in tables:
            writer.write_table(table.cast(schema), row_group_size=_PARQUET_ROWS)


def _plain_type(kind: pa.DataType) -> pa.DataType:
    kind = kind.value_type if pa.types.is_dictionary(kind) else kind
    return TEXT if pa.types.is_null(kind) else kind
