"""Conversions between Arrow tables and DataFrames that share memory.

A DataFrame shows a `CELL` column as its text. The types, formats and links ride along in the frame's `attrs`, and are
joined to the text again when the frame is written.
"""

from datetime import date
from typing import Self

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from .cells import CELL, EXACT_DIGITS, TEXT, as_text, cell_text, unique_names
from .typed import as_cells, cell_column

_KEY = "offermap"


class _Source(str):
    """The table that a frame was made from. It is a string because pandas copies `attrs`, and writes them as JSON."""

    table: pa.Table
    rows: np.ndarray  # the row of `table` under each row of the frame, when it was made

    @classmethod
    def of(cls, table: pa.Table, rows: np.ndarray) -> Self:
        source = cls("typed cells")
        source.table, source.rows = table, rows
        return source

    def __deepcopy__(self, memo: object) -> Self:
        return self


def to_frame(table: pa.Table) -> pd.DataFrame:
    """A table as a DataFrame. `to_arrow` gives the table back."""
    shown = pa.table([as_text(cells) if cells.type == CELL else cells for cells in table.columns], table.column_names)
    frame = shown.to_pandas(
        types_mapper=lambda kind: pd.StringDtype("pyarrow", float("nan")) if kind == TEXT else pd.ArrowDtype(kind),
        ignore_metadata=True,
    )
    if CELL in table.schema.types:
        frame.attrs[_KEY] = _Source.of(table, np.arange(len(table)))
    return frame


def arrow_column(series: pd.Series) -> pa.ChunkedArray:
    """A Series as an Arrow column. Python objects of several types each keep their own."""
    try:
        values = pa.array(series, from_pandas=True)
    except (pa.ArrowException, OverflowError, UnicodeEncodeError):
        return cell_column(["" if gap else _scalar(cell) for cell, gap in zip(series, series.isna(), strict=True)])
    return values if isinstance(values, pa.ChunkedArray) else pa.chunked_array([values])


def _scalar(cell: object) -> object:
    is_exact = isinstance(cell, float) or (isinstance(cell, int) and abs(cell) < 10**EXACT_DIGITS)
    return cell if is_exact or type(cell) is date else cell_text(cell)


def to_arrow(frame: pd.DataFrame) -> pa.Table:
    """A DataFrame as a table, without its index. Rows that are as they were read get their typed cells back."""
    table = pa.table([arrow_column(series) for _, series in frame.items()], [str(name) for name in frame.columns])
    source = frame.attrs.get(_KEY)
    if not isinstance(source, _Source) or not len(frame):
        return table
    # A sorted or filtered frame still has the row numbers in its index.
    guesses = [source.rows] if len(frame) == len(source.rows) else []
    if frame.index.dtype.kind == "i" and not (guesses and np.array_equal(frame.index, source.rows)):
        guesses.append(frame.index.to_numpy().clip(0, len(source.table) - 1))
    matches = [_matching_rows(table, source.table, rows) for rows in guesses]
    if not matches:
        return table
    original, is_same = max(matches, key=lambda match: pc.sum(match[1]).as_py())
    for place, name in enumerate(table.column_names):
        if name in original.column_names and original[name].type == CELL:
            cells = original[name]
            if not pc.all(is_same).as_py():
                cells = pc.if_else(is_same, cells, as_cells(table.column(place)))
            table = table.set_column(place, name, cells)
    return table


def _matching_rows(table: pa.Table, source: pa.Table, rows: np.ndarray) -> tuple[pa.Table, pa.Array]:
    """These rows of the source, and which of them read the same in `table`: a link must not land on another offer."""
    original = source if np.array_equal(rows, np.arange(len(source))) else source.take(rows)
    is_same = pa.repeat(True, len(table))
    for name, column in zip(table.column_names, table.columns, strict=True):
        if name in original.column_names:
            is_same = pc.and_(is_same, pc.equal(as_text(column), as_text(original[name])))
    return original, is_same


def take_rows(frame: pd.DataFrame, rows: np.ndarray) -> pd.DataFrame:
    """Some rows, numbered from 0. `iloc` would first copy each whole column into one block."""
    distinct, places = np.unique(rows, return_inverse=True)
    wanted = np.zeros(len(frame), bool)
    wanted[distinct.astype(int)] = True
    taken = pd.DataFrame({name: column.array[wanted][places] for name, column in frame.items()})
    if isinstance(source := frame.attrs.get(_KEY), _Source) and len(source.rows) == len(frame):
        taken.attrs[_KEY] = _Source.of(source.table, source.rows[distinct.astype(int)][places])
    return taken


def with_results(table: pd.DataFrame, results: pd.DataFrame) -> pd.DataFrame:
    """The input with our columns added, row by row. An input column with one of our names gets "_input" added."""
    ours = list(results.columns)
    kept = [name for name in table.columns if name not in ours]
    clashing = [name for name in table.columns if name in ours]
    free = unique_names([*map(str, [*ours, *kept]), *(f"{name}_input" for name in clashing)])[len(ours) + len(kept) :]
    renamed = dict(zip(clashing, free, strict=True))
    joined = pd.concat([table.rename(columns=renamed), results.set_axis(table.index)], axis="columns")
    if isinstance(source := table.attrs.get(_KEY), _Source):
        names = [renamed.get(name, name) for name in source.table.column_names]
        joined.attrs[_KEY] = _Source.of(source.table.rename_columns(names), source.rows)
    return joined
