"""Find the header among the first rows of a sheet or of delimited text, and the other rows that are no offers."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import median
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from . import limits
from .cells import as_text, unique_names
from .names import roles_named
from .source import Part
from .typed import cell_column

Row = Sequence[str]
HEAD_ROWS = 200  # rows worth showing to `find_header`
DEEPEST_HEADER = 30  # a header is among this many filled rows
_PROSE = 80  # a cell with more characters is a text, not a name
_NAME_WORDS = 4  # above a column of texts, a cell with more words is one of them, unless it is a form's question
_REPEATS = 5  # where values come this often on average, a cell that is none of them is their name
_NUMBERED = re.compile(r"column \d+|(.*) \(\d+\)")  # as `unique_names` calls a blank or a repeated name
_FIGURE = re.compile(r"[-+]?\d[\d\s.,:/TZ+-]*")
_TOTAL = (
    r"(?i)^\s*(?:(?:grand |sub-? ?|sous[- ])?tota(?:l|ls|le|al|ux)(?: g[eé]n[eé]ral)?|(?:gesamt|zwischen)?summe"
    r"|gesamt(?:ergebnis)?|razem|suma|итого|всего|[合总]计|[合小]計)\s*(?:[:(：].{0,30}|\d[\d ,.]*\pL*)?$"
)
_SUM = r"(?i)^[^\pL]*(?:\d[^\pL]*\pL{1,10}\.?)?$"  # nothing, or a figure and its unit, such as "48 offres"


@dataclass(frozen=True)
class Header:
    """A table's column names, and where its rows start."""

    names: list[str]
    body: int  # index of the first row of offers
    notices: tuple[str, ...]


def grid_part(rows: Sequence[Sequence[Any]]) -> Part:
    """The table in filled rows of one width."""
    header = find_header([list(map(str, row)) for row in rows[:HEAD_ROWS]])
    columns = [cell_column([row[place] for row in rows[header.body :]]) for place in range(len(header.names))]
    return Part(pa.table(columns, header.names), header.notices)


def without_repeated_header(table: pa.Table) -> tuple[pa.Table, tuple[str, ...]]:
    """Files pasted end to end leave their headers among the offers. A tick box also repeats its column's name."""
    if table.num_columns < 2:
        return table, ()
    repeats = pa.repeat(True, len(table))
    for name, column in zip(table.column_names, table.columns, strict=True):
        numbered = _NUMBERED.fullmatch(name)
        spellings = [name.strip(), *([(numbered[1] or "").strip()] if numbered else [])]
        cells = pc.utf8_trim(as_text(column), '\ufeff" ')
        repeats = pc.and_(repeats, pc.is_in(cells, pa.array(spellings, cells.type)))
        if not pc.any(repeats).as_py():
            return table, ()
    return table.filter(pc.invert(repeats)), ("The header comes again among the offers, and was left out there.",)


def without_totals(table: pa.Table) -> tuple[pa.Table, tuple[str, ...]]:
    """A report ends with a row of sums. An employer called Total has a title beside it, and stays."""
    if table.num_columns < 2 or not len(table):
        return table, ()
    starts_as_total = pc.match_substring_regex(as_text(table.column(0)), _TOTAL).to_numpy()
    rows = np.union1d(np.flatnonzero(starts_as_total), [len(table) - 1])  # in the last, any cell may say so
    is_named = np.zeros(len(rows), bool)
    for column in table.columns:
        cells = as_text(column.take(rows))
        says_total = pc.match_substring_regex(cells, _TOTAL).to_numpy()
        fits = says_total | pc.match_substring_regex(cells, _SUM).to_numpy()
        rows, is_named = rows[fits], (is_named | says_total)[fits]
        if not len(rows):
            break
    if not is_named.any():
        return table, ()
    kept = np.isin(np.arange(len(table)), rows[is_named], invert=True)
    return table.filter(kept), ("A row of totals is not an offer, and was left out.",)


def find_header(rows: Sequence[Row]) -> Header:
    """The header among a table's first filled rows. A table that has none gets numbered columns."""
    place = _header_rank(rows)
    limits.check_columns(len(rows[place]))
    notices = []
    if place:
        first = next(cell.strip() for cell in rows[0] if cell.strip())
        lines = "1 line above the table was" if place == 1 else f"{place} lines above the table were"
        notices.append(f"{lines} left out, starting with “{first[:60]}”.")
    if _is_offer(rows[place], rows[place + 1 :]):
        notices.append("The table has no header, so its columns were numbered.")
        return Header(unique_names([""] * len(rows[place])), place, tuple(notices))
    return Header(unique_names(rows[place]), place + 1, tuple(notices))


def _count(row: Row) -> int:
    return sum(bool(cell.strip()) for cell in row)


def _reach(row: Row) -> int:
    return max(place for place, cell in enumerate(row) if cell.strip())


def _header_rank(rows: Sequence[Row]) -> int:
    """The row that names the most roles or, if names say little, the first that is as wide as the table."""
    count, reach = median(map(_count, rows)), median(map(_reach, rows))
    above: list[Row] = []
    for row in rows[:DEEPEST_HEADER]:
        above.append(row)
        if _count(row) >= max(count, 2) and max(map(len, row)) > _PROSE:  # an offer: no header comes after it
            break
    named = [0 if _recurs_in_part(row, rows[rank + 1 :]) else roles_named(row) for rank, row in enumerate(above)]
    if max(named) > 1:
        return named.index(max(named))
    broad = [rank for rank, row in enumerate(above) if _count(row) > count / 2]
    wide = [rank for rank in broad if _reach(rows[rank]) >= reach and not _is_offer(rows[rank], rows[rank + 1 :])]
    first = (broad or [0])[0]
    is_detail = wide and _count(rows[first]) <= 2 and not _is_offer(rows[first], rows[first + 1 :])
    return wide[0] if is_detail and named[wide[0]] >= named[first] else first


def _recurs_in_part(row: Row, below: Sequence[Row]) -> bool:
    """Rows of data share some cells with the next one. A header shares none, or all if it is repeated."""
    shared = sum(
        bool(cell.strip()) and cell == other for cell, other in zip(row, below[0] if below else (), strict=False)
    )
    return 2 <= shared < _count(row)


def _is_offer(row: Row, below: Sequence[Row]) -> bool:
    """Whether more of the row's cells resemble the cells under them than stand out from them."""
    if roles_named(row):
        return False
    votes = 0
    for place, cell in enumerate(row):
        column = [other[place] for other in below if place < len(other) and other[place].strip()]
        if not (column and cell.strip()):
            continue
        length = median(map(len, column))
        if all(_FIGURE.fullmatch(value) for value in column):
            votes += 1 if _FIGURE.fullmatch(cell) else -1
        elif length > _PROSE / 2:
            votes += 1 if len(cell.split()) > _NAME_WORDS and not cell.rstrip().endswith("?") else -1
        elif cell in column:
            votes += 1
        elif len(set(column)) < len(column) / _REPEATS:
            votes -= 1
    return votes > 0
