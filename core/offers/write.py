"""Write results beside their input, atomically, so that no text ever becomes a formula."""

import codecs
import io
import os
import secrets
import shutil
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from itertools import chain
from pathlib import Path
from typing import BinaryIO

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

from ..errors import OffermapError
from .cells import TEXT, as_text, cell_text, to_arrow, unique_names

TABLE_SUFFIXES = (".csv", ".xlsx", ".parquet")
EXCEL_ROWS, EXCEL_COLUMNS, EXCEL_CELL = 1_048_576, 16_384, 32_767
EXCEL_EXACT = 10**15  # Excel rounds longer numbers, such as identifiers
_FORMULA = r"^(?:[\t\r]|\s*[=+\-@＝＋－＠])"
_NUMBER = r"^[+-]?(?:\d+(?:[.,]\d*)?|[.,]\d+)(?:[eE][+-]?\d+)?$"
_TEXT_ROWS, _PARQUET_ROWS = 1_000, 20_000  # rows converted at a time


def with_results(table: pd.DataFrame, results: pd.DataFrame) -> pd.DataFrame:
    """The input's columns, then ours, row by row. An input column with one of our names gets "_input" added."""
    ours = list(results.columns)
    kept = [name for name in table.columns if name not in ours]
    clashing = [name for name in table.columns if name in ours]
    renamed = unique_names([*ours, *kept, *(f"{name}_input" for name in clashing)])[len(ours) + len(kept) :]
    table = table.rename(columns=dict(zip(clashing, renamed, strict=True)))
    return pd.concat([table, results.set_axis(table.index)], axis="columns")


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
    write_batches([frame], path)


def write_batches(frames: Iterable[pd.DataFrame], path: str | Path) -> None:
    """Write frames with the same columns as one table, holding one at a time."""
    check_output(path)
    with atomic(path) as temporary, temporary.open("wb") as sink:
        _write(frames, sink, Path(path).suffix)


def table_bytes(frame: pd.DataFrame, suffix: str) -> bytes:
    """The file that `write_table` would write under this suffix."""
    sink = io.BytesIO()
    _write([frame], sink, suffix)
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
    writer = {".csv": _write_csv, ".xlsx": _write_workbook, ".parquet": _write_parquet}[suffix.lower()]
    tables = map(to_arrow, frames)
    first = next(tables, pa.table({}))
    writer(first.schema, chain([first], tables), sink)


def _is_number(kind: pa.DataType) -> bool:
    return pa.types.is_integer(kind) or pa.types.is_floating(kind)


def _write_csv(schema: pa.Schema, tables: Iterable[pa.Table], sink: BinaryIO) -> None:
    sink.write(codecs.BOM_UTF8)  # without it, Excel garbles accents
    names = _defused(pa.chunked_array([schema.names], TEXT)).to_pylist()
    pyarrow.csv.write_csv(pa.table([pa.array([], TEXT)] * len(names), names=names), sink)
    options = pyarrow.csv.WriteOptions(include_header=False)
    for table in tables:
        for start in range(0, len(table), _TEXT_ROWS):
            columns = table.slice(start, _TEXT_ROWS).columns
            cells = [column if _is_number(column.type) else _defused(as_text(column)) for column in columns]
            pyarrow.csv.write_csv(pa.table(cells, names=names), sink, options)


def _defused(text: pa.ChunkedArray) -> pa.ChunkedArray:
    """Put an apostrophe before each cell that a spreadsheet would run."""
    risky = pc.match_substring_regex(text, _FORMULA)
    if not pc.any(risky).as_py():
        return text
    risky = pc.and_not(risky, pc.match_substring_regex(text, _NUMBER))
    return pc.if_else(risky, pc.binary_replace_slice(text, 0, 0, "'"), text)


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


def _write_workbook(schema: pa.Schema, tables: Iterable[pa.Table], sink: BinaryIO) -> None:
    import xlsxwriter

    names = schema.names
    with (
        tempfile.TemporaryDirectory() as folder,
        xlsxwriter.Workbook(sink, {"constant_memory": True, "use_zip64": True, "tmpdir": folder}) as book,
    ):
        sheet, bold = book.add_worksheet("Offers"), book.add_format({"bold": True})
        sheet.freeze_panes(1, 0)
        for row, cells in enumerate(_sheet_rows(names, tables)):
            for place, cell in enumerate(cells):
                style = None if row else bold
                if isinstance(cell, bool):
                    sheet.write_boolean(row, place, cell)
                elif isinstance(cell, int | float) and abs(cell) < EXCEL_EXACT:
                    sheet.write_number(row, place, cell)
                elif text := cell_text(cell):
                    if len(text.encode("utf-16-le")) > 2 * EXCEL_CELL:
                        raise _past_excel(
                            f"{EXCEL_CELL:,} characters a cell; “{names[place]}” in row {row + 1} has more"
                        )
                    if text.startswith("<r>") and text.endswith("</r>"):  # XlsxWriter would take it for its own markup
                        sheet.write_rich_string(row, place, text[:1], text[1:2], text[2:])
                    else:
                        sheet.write_string(row, place, text, style)


def _sheet_rows(names: list[str], tables: Iterable[pa.Table]) -> Iterator[Sequence[object]]:
    yield names
    height = 1
    for table in tables:
        height += len(table)
        if height > EXCEL_ROWS or len(names) > EXCEL_COLUMNS:
            raise _past_excel(f"{EXCEL_ROWS:,} rows and {EXCEL_COLUMNS:,} columns; this table has more")
        for batch in table.to_batches(_TEXT_ROWS):
            yield from zip(*map(_python_values, batch.columns), strict=True)


def _python_values(column: pa.Array) -> list[object]:
    try:
        return column.to_pylist()
    except OverflowError:  # a date past the year 9999, as databases write "no end"
        return column.cast(TEXT).to_pylist()


def _past_excel(limit: str) -> OffermapError:
    return OffermapError(f"Excel holds at most {limit}. Write a .csv or .parquet file instead.")
