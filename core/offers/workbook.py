"""The offers of an Excel or OpenDocument workbook, with each cell's type, format and link."""

import zipfile
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any, BinaryIO

import pyarrow as pa
import pyarrow.compute as pc

from ..errors import OffermapError
from . import limits
from .cells import TEXT, as_text, without_empty_rows
from .columns import Roles
from .header import HEAD_ROWS, find_header, without_totals
from .names import named_texts, offer_likeness
from .ods_layout import ods_layouts
from .sheet_layout import Layout, xlsx_layouts
from .source import Part
from .stack import stack_alike
from .typed import cell_column, simplified
from .xlsx_sheet import CONTINUED, letters

if TYPE_CHECKING:
    from python_calamine import CalamineSheet, CalamineWorkbook

HIDDEN_MARGIN = 5  # by this much, a hidden sheet outweighs a summary, and a hidden list of choices outweighs nothing


def read_workbook(stream: BinaryIO, stored: int, asked: Roles) -> Part:
    """The sheet that looks most like offers, stacked with those like it. Hidden sheets are the last resort."""
    import python_calamine as calamine

    try:
        kind, layouts = _layouts(stream, stored)
        stream.seek(0)
        with calamine.load_workbook(stream) as book:
            sheets = [sheet for sheet in book.sheets_metadata if sheet.typ == calamine.SheetTypeEnum.WorkSheet]
            visible = [sheet.name for sheet in sheets if sheet.visible == calamine.SheetVisibleEnum.Visible]
            parts = _read_sheets(book, visible, kind, layouts, stored)
            texts, likeness = _evidence(parts.values())
            hidden = [sheet.name for sheet in sheets if sheet.name not in visible and texts < 2]
            found = _read_sheets(book, hidden, kind, layouts, stored)
    except calamine.PasswordError as error:
        raise OffermapError("The workbook is protected by a password. Save a copy without one.") from error
    except (calamine.CalamineError, RuntimeError, ValueError, KeyError, SyntaxError, StopIteration) as error:
        raise OffermapError(
            "It is a damaged, cut-off or protected workbook, or another kind of document. Export the offers again."
        ) from error
    hidden_texts, hidden_likeness = _evidence(found.values())
    if hidden_likeness > HIDDEN_MARGIN * likeness and (hidden_texts > texts or not texts):
        part = stack_alike(found, asked, "sheet")
        return replace(part, notices=("No visible sheet holds offers, so a hidden one was read.", *part.notices))
    if not parts:
        raise OffermapError("Every sheet of the workbook is empty. Export the offers again.")
    return stack_alike(parts, asked, "sheet")


def _evidence(parts: Iterable[Part]) -> tuple[int, float]:
    """How many of a title and a description the best header names, and how much the best sheet looks like offers."""
    tables = [part.table for part in parts if len(part.table)]
    texts = max((len(named_texts(table.column_names)) for table in tables), default=0)
    return texts, max((offer_likeness(table.column_names, table.nbytes) for table in tables), default=0)


def _layouts(stream: BinaryIO, stored: int) -> tuple[str, dict[str, Layout]]:
    """The kind of workbook, and its sheets' layouts. One that would not fit in memory is refused."""
    if not zipfile.is_zipfile(stream):
        return "binary", {}
    with zipfile.ZipFile(stream) as archive:
        members = archive.infolist()
        limits.check_expansion(sum(member.file_size for member in members), stored, limits.MAX_UNPACKED_BYTES)
        if "content.xml" in archive.namelist():
            kind, layouts = "ods", ods_layouts(archive)
        elif "xl/workbook.xml" in archive.namelist():
            kind, layouts = "xlsx", xlsx_layouts(archive)
        else:
            kind, layouts = "binary", {}
        if kind == "binary" and archive.testzip():  # catches a member that is larger than it declares
            raise zipfile.BadZipFile
    limits.check_expansion(sum(layout.text_bytes for layout in layouts.values()), stored, limits.MAX_UNPACKED_BYTES)
    for name, layout in layouts.items():
        if limits.is_too_sparse(layout.height * layout.width, layout.filled):
            raise OffermapError(
                f"The sheet “{name}” reaches cell {letters(layout.width - 1)}{layout.height}, too far to load. "
                "Delete its stray cells, or save it as CSV."
            )
    return kind, layouts


def _read_sheets(
    book: "CalamineWorkbook", names: list[str], kind: str, layouts: dict[str, Layout], stored: int
) -> dict[str, Part]:
    parts = {}
    for name in names:
        layout = layouts.get(name, Layout())
        sheet = book.get_sheet_by_name(name, load_merged_cells=kind != "ods", load_hyperlinks=kind == "xlsx")
        if kind != "ods":
            layout.merges = sheet.merged_cell_ranges
        for link in sheet.hyperlinks if kind == "xlsx" else ():
            (first, column), (last, _) = link.range
            rows = range(first, min(last + 1, layout.height)) if link.target else ()
            layout.links.update({(row, column): str(link.target) for row in rows})
        if sheet.start and len(grid := _grid(sheet, layout, stored)):
            parts[name] = _under_header(grid)
    return parts


def _grid(sheet: "CalamineSheet", layout: Layout, stored: int) -> pa.Table:
    """The filled rows, under numbered columns."""
    top, left = sheet.start or (0, 0)
    linked = {row for row, _ in layout.links}
    grid: list[list[Any]] = sheet.to_python(preserve_errors=True)
    rows = {number: row for number, row in enumerate(grid, top) if row.count("") < len(row) or number in linked}
    _fill_merged_cells(rows, layout, range(left, left + sheet.width), stored)
    places = {number: place for place, number in enumerate(rows)}
    links: dict[int, dict[int, str]] = defaultdict(dict)
    for (row, column), target in layout.links.items():
        if row in rows and 0 <= column - left < sheet.width:
            links[column][places[row]] = target
            if rows[row][column - left] == "":  # a formula that was never computed
                rows[row][column - left] = target
    columns = {}
    for column, values in enumerate(zip(*rows.values(), strict=True), left):
        formats = list(map(layout.formats[column].get, rows)) if column in layout.formats else None
        columns[str(column)] = cell_column(_with_errors_as_text(values), formats, links.get(column))
    return without_empty_rows(pa.table(columns))


def _fill_merged_cells(rows: dict[int, list[Any]], layout: Layout, columns: range, stored: int) -> None:
    """A cell merged over several rows, often a category, holds for each of them."""
    copied, bottom = 0, max(rows, default=0)
    for (first, column), (last, _) in layout.merges:
        if first in rows and column in columns:
            place, formats = column - columns.start, layout.formats.get(column, {})
            below = [row for row in range(first + 1, min(last, bottom) + 1) if row in rows]
            copied += len(str(rows[first][place])) * len(below)
            limits.check_expansion(copied, stored, limits.MAX_UNPACKED_BYTES)
            for row in below:
                rows[row][place] = rows[first][place]
            if first in formats:
                formats.update(dict.fromkeys(below, formats[first]))


def _with_errors_as_text(values: Sequence[Any]) -> Sequence[Any]:
    """A cell such as #N/A reads as it is shown."""
    from python_calamine import CellError

    if CellError not in set(map(type, values)):
        return values
    return [value.value if isinstance(value, CellError) else value for value in values]


def _under_header(grid: pa.Table) -> Part:
    """The table in a sheet's filled rows. A text that an export continued in a next column is whole again."""
    head = zip(*(as_text(column[:HEAD_ROWS]).to_pylist() for column in grid.columns), strict=True)
    header = find_header(list(head))
    columns: dict[str, pa.ChunkedArray] = {}
    for name, column in zip(header.names, grid.slice(header.body).columns, strict=True):
        if (continued := CONTINUED.fullmatch(name)) and continued[1] in columns:
            start = as_text(columns[continued[1]])
            columns[continued[1]] = pc.binary_join_element_wise(start, as_text(column), pa.scalar("", TEXT))
        else:
            columns[name] = simplified(column)
    table, totals = without_totals(pa.table(columns))  # now, since a `sheet` column would hide them
    return Part(table, header.notices + totals)
