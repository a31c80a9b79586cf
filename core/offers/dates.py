"""Days, from the ways in which exports write them."""

import re

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from .cells import distinct_cells

# How each month's name starts, in the main European languages.
_MONTHS = (
    "jan|jän|ene|gen|sty|янв",
    "f[eé][bv]|lut|фев",
    "m[aä]r|maart|mrt|мар",
    "a[bpv]r|kwi|апр",
    "ma[ijyg]|mei|ма[йя]",
    "jui?n|giu|cze|июн",
    "jui?l|lug|lip|июл",
    "aug|ao[uû]|ago|sie|авг",
    "sep|set|wrz|сен",
    "o[ck]t|ott|out|paź|окт",
    "nov|lis|ноя",
    "d[eé][cz]|dic|gru|дек",
)
_END = r"(?:$|[t ,日z+].{0,30}$)"  # a time may follow
_YEAR_FIRST = rf"^(?P<year>\d{{4}})[-/.年] ?(?P<month>\d\d?)(?:[-/.月] ?(?P<day>\d\d?){_END}|月?$)"
_COMPACT = r"^(?P<year>(?:19|20)\d\d)(?P<month>\d\d)(?P<day>\d\d)(?:$|t?\d{6}z?$)"
_YEAR_LAST = rf"^(?:\pL+\.?,? )?(?P<day>\d\d?)[-/.] ?(?P<month>\d\d?)[-/.] ?(?P<year>\d{{4}}|\d\d){_END}"
_DAY_THEN_NAME = (
    r"^(?:\pL+\.?,? ){0,2}(?P<day>\d\d?)(?:st|nd|rd|th|er|\.)?[ /-]?(?:de |of )?(?P<month>\pL+)\.?,?[ /-]?(?:de )?"
    rf"(?P<year>\d{{4}}|\d\d){_END}"
)
_NAME_THEN_DAY = (
    rf"^(?:\pL+\.?,? ){{0,2}}(?P<month>\pL+)\.? (?:(?P<day>\d\d?)(?:st|nd|rd|th)?,? )?(?P<year>\d{{4}}){_END}"
)
# Numbers are read as dates only from 2001 to 2033 or so: the units in a day, day zero, and the range of values.
_COUNTS = (
    (1, "1899-12-30", 36_900, 49_000),  # spreadsheets' serial numbers
    *((86_400 * 1000**power, "1970-01-01", 1e9 * 1000**power, 2e9 * 1000**power) for power in range(4)),
)
CENTURY_PIVOT = 69  # as in POSIX: the year 69 is 1969, and 68 is 2068
YEARS = (1900, 2200)  # outside them, a date stands for "never" or "unknown"


def read_dates(column: pa.ChunkedArray, *, numbers: bool = True) -> np.ndarray:
    """Each cell of a text column as a datetime64[D], or NaT. A time and its zone are ignored.

    With `numbers`, 20260301, spreadsheets' serial numbers and Unix times (seconds to nanoseconds) are dates too.
    """
    distinct, cell_of_row = distinct_cells(column)
    cells = pc.utf8_lower(pc.utf8_trim_whitespace(distinct))
    days = _days(*_fields(cells, _YEAR_FIRST))
    if (unread := np.isnat(days)).any():
        days[unread] = _year_last(cells.filter(unread))
    for pattern in (_DAY_THEN_NAME, _NAME_THEN_DAY, *([_COMPACT] if numbers else [])):
        if (unread := np.isnat(days)).any():
            days[unread] = _days(*_fields(cells.filter(unread), pattern))
    if numbers:
        counts = read_numbers(cells, r"^(?P<number>\d+(?:\.\d+)?(?:e\+?\d\d?)?)$")
        for per_day, origin, low, high in _COUNTS:
            within = (low <= counts) & (counts < high)
            days[within] = np.datetime64(origin) + (counts[within] // per_day).astype("timedelta64[D]")
    return days[cell_of_row]


def read_numbers(cells: pa.Array | pa.ChunkedArray, pattern: str) -> np.ndarray:
    """The number that the pattern's one group captures in each cell, or NaN."""
    found = pc.struct_field(pc.extract_regex(cells, pattern), 0)
    return found.cast(pa.float64()).to_numpy(zero_copy_only=False)


def _fields(cells: pa.Array, pattern: str) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The year, month and day that the pattern captures, or 0. A month with no day starts on the 1st."""
    found = pc.extract_regex(cells, pattern)

    def field(name: str) -> np.ndarray:
        spellings, codes = distinct_cells(pa.chunked_array([pc.struct_field(found, name).fill_null("0")]))
        return np.array([_number(spelling) for spelling in spellings.to_pylist()], int)[codes]

    return field("year"), field("month"), field("day")


def _number(field: str) -> int:
    """A field's digits, or the month that it names, or 0."""
    if not field or field.isdigit():
        return int(field or 1)
    return next((number for number, start in enumerate(_MONTHS, 1) if re.match(start, field)), 0)


def _days(year: np.ndarray, month: np.ndarray, day: np.ndarray) -> np.ndarray:
    year = np.where(year < 100, year + np.where(year < CENTURY_PIVOT, 2000, 1900), year)
    months = ((year - 1970) * 12 + month - 1).astype("datetime64[M]")
    days = months.astype("datetime64[D]") + (day - 1).astype("timedelta64[D]")
    exists = (month >= 1) & (month <= 12) & (days.astype("datetime64[M]") == months)
    return np.where(exists & (year > YEARS[0]) & (year < YEARS[1]), days, np.datetime64("NaT", "D"))


def _year_last(cells: pa.Array) -> np.ndarray:
    """Dates such as 01/02/2026, in the order that reads the most of them, else that keeps them closest together."""
    year, second, first = _fields(cells, _YEAR_LAST)
    day_first, month_first = _days(year, second, first), _days(year, first, second)

    def cost(days: np.ndarray) -> tuple[int, int]:
        read = days[~np.isnat(days)].astype(int)
        return -len(read), np.ptp(read) if len(read) else 0

    is_dotted = pc.any(pc.match_substring_regex(cells, r"^\d+\.\d+\.")).as_py()  # never American
    if cost(month_first) < cost(day_first) and not is_dotted:
        return np.where(np.isnat(month_first), day_first, month_first)
    return np.where(np.isnat(day_first), month_first, day_first)
