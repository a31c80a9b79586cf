"""Arrow columns, and the text of any cell.

A spreadsheet or a JSON file types each cell, not each column. Such a column is read as `CELL`: the text that the
analysis reads, beside the value, the number format and the link that an export gives back.
"""

import json
import math
from collections.abc import Iterable, Sequence
from datetime import datetime, time, timedelta
from decimal import Decimal
from enum import IntEnum

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

TEXT = pa.large_string()
CELL = pa.struct(
    [("text", TEXT), ("kind", pa.int8()), ("number", pa.float64()), ("number_format", TEXT), ("link", TEXT)]
)
EXACT_DIGITS = 15  # of a spreadsheet's numbers; it would round a longer one, such as an identifier


class Kind(IntEnum):
    """What a cell holds. Dates, times and durations are numbers of days, as in a spreadsheet."""

    TEXT = 0
    NUMBER = 1
    BOOLEAN = 2
    DATE = 3
    TIME = 4
    DURATION = 5


def cell_text(value: object) -> str:
    """A value as a person writes it: 4 and not 4.0, a day without its midnight, a duration as 35:00:00."""
    if isinstance(value, str):
        return value
    if value is None or (isinstance(value, float) and math.isnan(value)):
        return ""
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    if isinstance(value, Decimal):
        digits = f"{value:f}"
        return digits.rstrip("0").rstrip(".") if "." in digits else digits
    if isinstance(value, datetime) and value.time() == time():
        return value.date().isoformat()
    if isinstance(value, timedelta):
        hours, rest = divmod(abs(value), timedelta(hours=1))
        return f"{'-' * (value < timedelta())}{hours}{str(timedelta(seconds=rest.total_seconds()))[1:]}"
    if isinstance(value, bytes):
        return value.decode(errors="replace")
    if isinstance(value, list | tuple | np.ndarray):
        return "\n".join(map(cell_text, value))
    if isinstance(value, dict | bool):
        return json.dumps(value, ensure_ascii=False, default=cell_text)
    return str(value)


def text_column(values: Sequence[str | None]) -> pa.ChunkedArray:
    """Python strings as a column."""
    try:
        return pa.chunked_array([pa.array(values, TEXT)])
    except UnicodeEncodeError:  # half an emoji, left by a program that cut a text short
        return text_column([value and value.encode(errors="replace").decode() for value in values])


def text_table(rows: Sequence[Sequence[str]], names: Sequence[str]) -> pa.Table:
    """Rows as long as `names`, as a table."""
    return pa.table([text_column([row[place] for row in rows]) for place in range(len(names))], names=names)


def as_text(column: pa.ChunkedArray) -> pa.ChunkedArray:
    """Any column as large_string, with "" for nulls."""
    text = _written(column) if column.type != TEXT else column
    return pc.fill_null(text, "") if text.null_count else text


def _written(column: pa.ChunkedArray) -> pa.ChunkedArray:
    kind = column.type
    if kind == CELL:
        return pc.struct_field(column, "text")
    if pa.types.is_floating(kind):
        return _written_floats(column)
    if pa.types.is_duration(kind) or pa.types.is_decimal(kind):
        distinct = column.unique()
        return text_column([cell_text(value) for value in distinct.to_pylist()]).take(pc.index_in(column, distinct))
    try:
        text = column.cast(TEXT)
    except (pa.ArrowNotImplementedError, pa.ArrowInvalid):  # lists, structs and raw bytes have no cast
        return text_column([cell_text(value) for value in column.to_pylist()])
    if pa.types.is_timestamp(kind) or pa.types.is_time(kind):
        return pc.replace_substring_regex(text, r" 00:00:00(?:\.0+)?$|\.0+($|[Z+-])", r"\1")
    return text


def _written_floats(column: pa.ChunkedArray) -> pa.ChunkedArray:
    """Whole numbers without an exponent, since one gap turns a column of identifiers into floats."""
    text = column.cast(TEXT)
    wide = column.cast(pa.float64())
    is_whole = pc.and_(pc.equal(wide, pc.floor(wide)), pc.less(pc.abs(wide), 10.0**EXACT_DIGITS))
    whole = pc.if_else(is_whole, wide, 0.0).cast(pa.int64()).cast(TEXT)
    return pc.if_else(pc.is_nan(wide), pa.scalar("", TEXT), pc.if_else(is_whole, whole, text))


def distinct_cells(text: pa.ChunkedArray) -> tuple[pa.Array, np.ndarray]:
    """A text column's distinct cells, and the position of each row's cell among them."""
    encoded = text.dictionary_encode().combine_chunks()
    return encoded.dictionary, encoded.indices.to_numpy()


def with_plain_types(table: pa.Table) -> pa.Table:
    """Without the types from which Arrow cannot pick or join rows: views, and dictionaries inside lists."""

    def plain(kind: pa.DataType, is_inner: bool = True) -> pa.DataType:
        if pa.types.is_list(kind) or pa.types.is_large_list(kind):
            items = plain(kind.value_type)
            return kind if items == kind.value_type else pa.large_list(items)
        if pa.types.is_struct(kind):
            return pa.struct([field.with_type(plain(field.type)) for field in kind])
        if pa.types.is_dictionary(kind) and is_inner:
            return plain(kind.value_type)
        return TEXT if kind == pa.string_view() else pa.large_binary() if kind == pa.binary_view() else kind

    return pa.table([column.cast(plain(column.type, False)) for column in table.columns], names=table.column_names)


def is_filled(column: pa.ChunkedArray) -> pa.ChunkedArray:
    """Which cells hold more than spaces."""
    return pc.match_substring_regex(as_text(column), r"[^\s\pZ\x00\x1a]")


def without_empty_rows(table: pa.Table) -> pa.Table:
    """The rows in which a cell is filled."""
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
