"""Conversions between pandas and Arrow that share memory, and the text of any cell."""

import json
from collections.abc import Iterable
from datetime import datetime, time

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


def as_text(column: pa.ChunkedArray) -> pa.ChunkedArray:
    """Any column as large_string, with "" for nulls."""
    try:
        text = column.cast(TEXT)
    except (pa.ArrowNotImplementedError, pa.ArrowInvalid):  # lists, structs and raw bytes have no cast
        return pa.chunked_array([[cell_text(value) for value in column.to_pylist()]], TEXT)
    return pc.fill_null(text, "") if text.null_count else text


def arrow_column(series: pd.Series) -> pa.ChunkedArray:
    try:
        values = pa.array(series, from_pandas=True)
    except (pa.ArrowException, OverflowError):  # Python objects of several types
        values = pa.array(series.map(cell_text, na_action="ignore"), TEXT, from_pandas=True)
    return values if isinstance(values, pa.ChunkedArray) else pa.chunked_array([values])


def to_arrow(frame: pd.DataFrame) -> pa.Table:
    return pa.table([arrow_column(series) for _, series in frame.items()], names=[str(name) for name in frame.columns])


def to_frame(table: pa.Table) -> pd.DataFrame:
    return table.to_pandas(
        types_mapper=lambda kind: pd.StringDtype("pyarrow", float("nan")) if kind == TEXT else pd.ArrowDtype(kind),
        ignore_metadata=True,
    )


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
