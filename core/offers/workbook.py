"""The offers of an Excel or OpenDocument workbook."""

import re
import zipfile
import zlib
from typing import TYPE_CHECKING, BinaryIO

import pyarrow as pa

from ..errors import OffermapError
from . import limits
from .cells import cell_text, unique_names
from .header import grid_part
from .names import offer_likeness
from .source import MANIFEST, Part

if TYPE_CHECKING:
    from python_calamine import CalamineSheet

_SPAN = re.compile(rb'<(?:\w+:)?dimension ref="[A-Z]+\d+:([A-Z]+)(\d+)"')


def read_workbook(stream: BinaryIO) -> Part:
    """The sheet that looks most like offers, followed by any other with the same header."""
    sheets = _read_sheets(stream)
    if not sheets:
        raise OffermapError("Every sheet of the workbook is empty. Export the offers again.")
    best = max(sheets, key=lambda name: offer_likeness(sheets[name].table.column_names, sheets[name].table.nbytes))
    names = sheets[best].table.column_names
    alike = {name: part for name, part in sheets.items() if part.table.column_names == names}
    notices = [notice for part in alike.values() for notice in part.notices]
    if len(sheets) > 1:
        others = [name for name in sheets if name not in alike]
        notices.append(f"Sheets read: {', '.join(alike)}." + (f" Left out: {', '.join(others)}." if others else ""))
    table = pa.concat_tables(part.table for part in alike.values())
    if len(alike) > 1:
        origins = [name for name, part in alike.items() for _ in range(len(part.table))]
        table = table.append_column(unique_names([*names, "sheet"])[-1], pa.array(origins, pa.large_string()))
    return Part(table, tuple(notices))


def _read_sheets(stream: BinaryIO) -> dict[str, Part]:
    import python_calamine as calamine

    try:
        has_merges = _check_archive(stream) if stream.read(2) == b"PK" else True
        stream.seek(0)
        with calamine.load_workbook(stream) as book:
            sheets = [sheet for sheet in book.sheets_metadata if sheet.typ == calamine.SheetTypeEnum.WorkSheet]
            grids = {
                sheet.name: _grid(book.get_sheet_by_name(sheet.name, load_merged_cells=has_merges), has_merges)
                for sheet in sheets
                if sheet.visible == calamine.SheetVisibleEnum.Visible
            }
    except calamine.PasswordError as error:
        raise OffermapError("The workbook is protected by a password. Save a copy without one.") from error
    except (calamine.CalamineError, zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError) as error:
        raise OffermapError(
            "It is a damaged, cut-off or protected workbook, or another kind of document. Export the offers again."
        ) from error
    return {name: grid_part(rows) for name, rows in grids.items() if rows}


def _check_archive(stream: BinaryIO) -> bool:
    """Refuse what is no workbook, or too large a one. Returns whether its merged cells can be listed."""
    with zipfile.ZipFile(stream) as archive:
        limits.check_unpacked_size(archive)
        members = archive.namelist()
        if MANIFEST in members:
            raise OffermapError("It is a saved analysis, where offers are expected. Give the file of offers itself.")
        if not any(member.startswith("xl/") or member == "content.xml" for member in members):
            raise OffermapError(
                "It is an archive or a document, not a workbook. Unpack it, or use a table with one offer a row."
            )
        if archive.testzip():  # also catches a member that is larger than it declares
            raise zipfile.BadZipFile
        for member in members:
            if member.startswith("xl/worksheets/"):
                with archive.open(member) as sheet:
                    _check_span(sheet.read(4096))
        return "content.xml" not in members


def _check_span(start: bytes) -> None:
    """A sheet is loaded as a full rectangle, which one stray cell can make larger than memory."""
    if span := _SPAN.search(start):
        width = sum((letter - ord("A") + 1) * 26**power for power, letter in enumerate(reversed(span[1])))
        if width * int(span[2]) > limits.MAX_SHEET_CELLS:
            raise OffermapError(
                f"A sheet reaches cell {span[1].decode()}{span[2].decode()}, past the limit of "
                f"{limits.MAX_SHEET_CELLS:,} cells. Delete its unused rows and columns, or save it as CSV."
            )


def _grid(sheet: "CalamineSheet", has_merges: bool) -> list[list[str]]:
    """The filled rows as text. A cell merged over several rows, often a category, holds for each of them."""
    rows = [[cell_text(cell) for cell in row] for row in sheet.to_python()]
    filled = [row for row in rows if any(map(str.strip, row))]
    if has_merges and sheet.start:
        top, left = sheet.start
        for (first, column), (last, _) in sheet.merged_cell_ranges or ():
            if 0 <= first - top < len(rows) and 0 <= column - left < sheet.width:
                for row in rows[first - top + 1 : last - top + 1]:
                    row[column - left] = rows[first - top][column - left]
    return filled
