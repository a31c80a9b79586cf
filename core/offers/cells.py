"""Conversions between pandas and Arrow that share memory, and the text of any cell."""

import json
from collections.abc import Iterable, Sequence
from datetime import datetime, time

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

TEXT = pa.large_string()


def cell_text(value: object) -> str:
    """A value as a spreadsheet shows it: 4 and not 4.0, a day without its midnight."""
    if isinstance(value, str):
        return value
    if value is None:
        return ""
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    if isinstance(value, datetime) and value.time() == time():
        return value.date().isoformat()
    if isinstance(value, bytes):
        return value.decode(errors="replace")
    if isinstance(value, list):
        return "\n".join(map(cell_text, value))
    if isinstance(value, dict | bool):
        return json.dumps(value, ensure_ascii=False, default=str)
    return str(value)


def text_column(values: Sequence[str | None]) -> pa.ChunkedArray:
    try:
        return pa.chunked_array([pa.array(values, TEXT)])
    except UnicodeEncodeError:  # half an emoji, left by a program that cut a text short
        return text_column([value and value.encode(errors="replace").decode() for value in values])


def text_table(rows: Sequence[Sequence[str]], names: Sequence[str]) -> pa.Table:
    """Rows as long as `names`, as a table."""
    return pa.table([text_column([row[place] for row in rows]) for place in range(len(names))], names=names)


def as_text(column: pa.ChunkedArray) -> pa.ChunkedArray:
    """Any column as large_string, with "" for nulls."""
    try:
        text = column.cast(TEXT)
    except (pa.ArrowNotImplementedError, pa.ArrowInvalid):  # lists, structs and raw bytes have no cast
        return text_column([cell_text(value) for value in column.to_pylist()])
    return pc.fill_null(text, "") if text.null_count else text


def distinct_cells(text: pa.ChunkedArray) -> tuple[pa.Array, np.ndarray]:
    """A text column's distinct cells, and the position of each row's cell among them."""
    encoded = text.dictionary_encode().combine_chunks()
    return encoded.dictionary, encoded.indices.to_numpy()


def arrow_column(series: pd.Series) -> pa.ChunkedArray:
    try:
        values = pa.array(series, from_pandas=True)
    except (pa.ArrowException, OverflowError, UnicodeEncodeError):  # Python objects of several types
        return text_column([None if gap else cell_text(cell) for cell, gap in zip(series, series.isna(), strict=True)])
    return values if isinstance(values, pa.ChunkedArray) else pa.chunked_array([values])


def to_arrow(frame: pd.DataFrame) -> pa.Table:
    return pa.table([arrow_column(series) for _, series in frame.items()], names=[str(name) for name in frame.columns])


def to_frame(table: pa.Table) -> pd.DataFrame:
    return table.to_pandas(
        types_mapper=lambda kind: pd.StringDtype("pyarrow", float("nan")) if kind == TEXT else pd.ArrowDtype(kind),
        ignore_metadata=True,
    )


def without_views(table: pa.Table) -> pa.Table:
    """Polars and DuckDB may hand over view types, from which Arrow cannot yet pick rows."""

    def plain(kind: pa.DataType) -> pa.DataType:
        if pa.types.is_list(kind) or pa.types.is_large_list(kind):
            items = plain(kind.value_type)
            return kind if items == kind.value_type else pa.large_list(items)
        if pa.types.is_struct(kind):
            return pa.struct([field.with_type(plain(field.type)) for field in kind])
        return TEXT if kind == pa.string_view() else pa.large_binary() if kind == pa.binary_view() else kind

    return pa.table([column.cast(plain(column.type)) for column in table.columns], names=table.column_names)


def is_filled(column: pa.ChunkedArray) -> pa.ChunkedArray:
    return pc.match_substring_regex(as_text(column), r"[^\s\pZ\x00\x1a]")


def without_empty_rows(table: pa.Table) -> pa.Table:
    filled = pa.repeat(False, len(table))
    for column in table.columns:
        filled = pc.or_(filled, is_filled(column))
        if pc.all(filled).as_py():
            return table
    return table.filter(filled)


def unique_names(names: Iterable[str]) -> list[str]:
    """Name the blank headers and number the repeated ones, leaving every other as it is."""
    wanted = [name if name.strip() else f"column {place}" for place, name in enumerate(names, 1)]
    taken = set(wanted)
    copies: dict[str, int] = {}
    unique = []
    for name in wanted:
        candidate = name
        copies.setdefault(name, 0)
        while copies[name] and candidate in taken:
            copies[name] += 1
            candidate = f"{name} ({copies[name]})"
        copies[name] = copies[name] or 1
        taken.add(candidate)
        unique.append(candidate)
    return unique
