"""Between typed values and `CELL` columns, which keep each cell's type whatever the format of the file."""

from collections.abc import Mapping, Sequence
from datetime import date, datetime, time, timedelta
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from .cells import CELL, EXACT_DIGITS, TEXT, Kind, as_text, cell_text, text_column
from .number_formats import shown

DAY_ZERO = datetime(1899, 12, 30)  # of spreadsheets' serial numbers
SERIAL_DAYS = (61, 2_958_466)  # from March 1900, after Excel's false leap day, to the end of 9999
DAY_FORMAT, MOMENT_FORMAT = "yyyy-mm-dd", "yyyy-mm-dd hh:mm:ss"
TIME_FORMAT, DURATION_FORMAT = "hh:mm:ss", "[h]:mm:ss"
_DAY = timedelta(days=1)
_UNIX_DAY = (datetime(1970, 1, 1) - DAY_ZERO).days
_SECONDS_A_DAY = 86_400
_TICKS_A_SECOND = {"s": 1, "ms": 10**3, "us": 10**6, "ns": 10**9}


class Numeral(str):
    """A number, true or false of a JSON file, as it was typed."""


def cell_column(
    values: Sequence[Any], formats: Sequence[str | None] | None = None, links: Mapping[int, str] | None = None
) -> pa.ChunkedArray:
    """Python values as a `CELL` column, or as a text column if they are all plain text. `links` are by position."""
    if not links and set(map(type, values)) <= {str}:
        return text_column(values)
    codes: dict[tuple[type, Any, str | None], int] = {}
    keys = zip(map(type, values), values, formats or [None] * len(values), strict=True)
    rows = pa.array([codes.setdefault(key, len(codes)) for key in keys])
    text, kind, number, number_format = zip(*(_cell(value, code) for _, value, code in codes), strict=True)
    fields = [text_column(text).chunk(0), pa.array(kind, pa.int8()), pa.array(number, pa.float64())]
    fields = [field.take(rows) for field in (*fields, pa.array(number_format, TEXT))]
    targets = pa.array(list(map(links.get, range(len(values)))), TEXT) if links else pa.nulls(len(values), TEXT)
    return pa.chunked_array([pa.StructArray.from_arrays([*fields, targets], fields=list(CELL))])


def _cell(value: Any, number_format: str | None) -> tuple[str, Kind, float | None, str | None]:
    if isinstance(value, bool):
        return str(value).upper(), Kind.BOOLEAN, float(value), None
    if isinstance(value, Numeral):
        if value in ("true", "false"):
            return value, Kind.BOOLEAN, float(value == "true"), None
        if np.isfinite(float(value)) and not (value.lstrip("-").isdigit() and len(value.lstrip("-")) > EXACT_DIGITS):
            return value, Kind.NUMBER, float(value), None
    elif isinstance(value, int | float):
        return shown(value, number_format), Kind.NUMBER, float(value), number_format
    elif isinstance(value, datetime):
        return cell_text(value), Kind.DATE, (value - DAY_ZERO) / _DAY, number_format or MOMENT_FORMAT
    elif isinstance(value, date):
        return cell_text(value), Kind.DATE, (value - DAY_ZERO.date()).days, number_format or DAY_FORMAT
    elif isinstance(value, time):
        days = (datetime.combine(DAY_ZERO, value) - DAY_ZERO) / _DAY
        return cell_text(value), Kind.TIME, days, number_format or TIME_FORMAT
    elif isinstance(value, timedelta):
        return cell_text(value), Kind.DURATION, value / _DAY, number_format or DURATION_FORMAT
    return cell_text(value), Kind.TEXT, None, None


def as_cells(column: pa.ChunkedArray) -> pa.ChunkedArray:
    """Any column as `CELL`. A value that a spreadsheet's number cannot hold exactly is text."""
    if column.type == CELL:
        return column
    if pa.types.is_dictionary(column.type):
        column = column.cast(column.type.value_type)
    text = as_text(column)
    kind, numbers, number_format = _numbers(column, text)
    is_text = ~np.isfinite(numbers)
    fields = [
        text.combine_chunks(),
        pa.array(np.where(is_text, Kind.TEXT, kind), pa.int8()),
        pa.array(numbers, mask=is_text),
        pa.repeat(pa.scalar(number_format, TEXT), len(column)),
        pa.nulls(len(column), TEXT),
    ]
    return pa.chunked_array([pa.StructArray.from_arrays(fields, fields=list(CELL))])


def _floats(column: pa.ChunkedArray) -> np.ndarray:
    return column.cast(pa.float64(), safe=False).to_numpy()


def _numbers(column: pa.ChunkedArray, text: pa.ChunkedArray) -> tuple[Kind, np.ndarray, str | None]:
    """A column's kind, its cells as a spreadsheet's numbers (NaN for text), and their format."""
    kind = column.type
    if pa.types.is_boolean(kind):
        return Kind.BOOLEAN, _floats(column), None
    if pa.types.is_floating(kind):  # through its text, so that a float32's 4.2 does not become 4.199999809
        return Kind.NUMBER, _floats(column if kind == pa.float64() else column.cast(TEXT)), None
    if pa.types.is_integer(kind) or pa.types.is_decimal(kind):
        digits = pc.utf8_length(pc.replace_substring_regex(text, r"^[-0.]+|\.", "")).to_numpy()
        return Kind.NUMBER, np.where(digits <= EXACT_DIGITS, _floats(column.cast(TEXT)), np.nan), None
    if pa.types.is_date(kind) or pa.types.is_timestamp(kind):
        moments = column.cast(pa.timestamp("s")) if pa.types.is_date(kind) else column
        days = _days(pc.local_timestamp(moments) if moments.type.tz else moments) + _UNIX_DAY
        days = np.where((days >= SERIAL_DAYS[0]) & (days < SERIAL_DAYS[1]), days, np.nan)
        return Kind.DATE, days, MOMENT_FORMAT if (days % 1 > 0).any() else DAY_FORMAT
    if pa.types.is_time(kind):
        return Kind.TIME, _days(column.cast(pa.time64("ns"))), TIME_FORMAT
    if pa.types.is_duration(kind):
        days = _days(column)
        return Kind.DURATION, np.where(days >= 0, days, np.nan), DURATION_FORMAT  # Excel shows none below zero
    return Kind.TEXT, np.full(len(column), np.nan), None


def _days(column: pa.ChunkedArray) -> np.ndarray:
    return _floats(column.cast(pa.int64())) / (_TICKS_A_SECOND[column.type.unit] * _SECONDS_A_DAY)


def simplified(column: pa.ChunkedArray) -> pa.ChunkedArray:
    """A `CELL` column that holds only plain text, as that text."""
    if column.type != CELL or pc.max(pc.struct_field(column, "kind")).as_py():
        return column
    return column if pc.count(pc.struct_field(column, "link")).as_py() else as_text(column)


def as_one_type(column: pa.ChunkedArray) -> pa.ChunkedArray:
    """A `CELL` column in the Arrow type that all its filled cells share, or else as text."""
    if column.type != CELL:
        return column
    text, kinds, numbers, *_ = column.flatten()
    found = kinds.filter(pc.not_equal(text, "")).unique().to_pylist()
    has_leading_zeros = found == [Kind.NUMBER] and pc.any(pc.match_substring_regex(text, r"^0\d")).as_py()
    if len(found) != 1 or found == [Kind.TEXT] or has_leading_zeros:
        return text
    if found == [Kind.BOOLEAN]:
        return numbers.cast(pa.bool_())
    is_whole = pc.all(pc.equal(numbers, pc.floor(numbers))).as_py()
    if found == [Kind.NUMBER]:
        return numbers.cast(pa.int64()) if is_whole and pc.max(pc.abs(numbers)).as_py() < 10**EXACT_DIGITS else numbers
    days = pc.subtract(numbers, _UNIX_DAY) if found == [Kind.DATE] else numbers
    milliseconds = pc.round(pc.multiply(days, _SECONDS_A_DAY * _TICKS_A_SECOND["ms"])).cast(pa.int64())
    if found == [Kind.DATE]:
        moments = milliseconds.cast(pa.timestamp("ms"))
        return moments.cast(pa.date32()) if is_whole else moments
    if found == [Kind.TIME]:
        return milliseconds.cast(pa.int32()).cast(pa.time32("ms"))
    return milliseconds.cast(pa.duration("ms"))
