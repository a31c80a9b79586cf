"""What calamine does not tell of a workbook: number formats, links in formulas, merged cells in .ods, and how much
memory a sheet would take. It is read from the XML before any sheet is loaded.
"""

import html
import posixpath
import re
import zipfile
from collections.abc import Iterator
from dataclasses import dataclass, field

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from .cells import distinct_cells
from .documents import xml_root

Cell = tuple[int, int]  # a row and a column, from 0
_CHUNK_BYTES = 1 << 22
# A cell that has content. Its groups: column, row, style, "s" if shared, a formula's link, and a whole number.
_CELL = re.compile(
    rb'<(?:\w+:)?c(?:\s+(?:r="([A-Z]{1,3})(\d{1,9})"|s="(\d{1,9})"|t="(s)"|[\w:]+="[^"]*"))*\s*>(?!\s*</)\s*'
    rb'(?:<(?:\w+:)?f[^>]*>HYPERLINK\((?:"|&quot;)([^<"]*?)(?:"|&quot;)[,)]|<(?:\w+:)?v>(\d{1,9})<)?'
)
_SHARED_STRING = re.compile(rb"<(?:\w+:)?si[ />]")
# ECMA-376, 18.8.30. Those left out depend on the reader's locale, and dates among them are shown as in ISO 8601.
_BUILT_IN = {
    **{1: "0", 2: "0.00", 3: "#,##0", 4: "#,##0.00", 9: "0%", 10: "0.00%", 11: "0.00E+00", 12: "# ?/?"},
    **{13: "# ??/??", 14: "mm-dd-yy", 15: "d-mmm-yy", 16: "d-mmm", 17: "mmm-yy", 18: "h:mm AM/PM"},
    **{19: "h:mm:ss AM/PM", 20: "h:mm", 21: "h:mm:ss", 22: "m/d/yy h:mm", 37: "#,##0 ;(#,##0)"},
    **{38: "#,##0 ;[Red](#,##0)", 39: "#,##0.00;(#,##0.00)", 40: "#,##0.00;[Red](#,##0.00)", 45: "mm:ss"},
    **{46: "[h]:mm:ss", 47: "mmss.0", 48: "##0.0E+0"},
}


@dataclass
class Layout:
    """One sheet, without its values."""

    height: int = 0  # down to the last filled cell
    width: int = 0
    filled: int = 0
    text_bytes: int = 0  # once every cell has its own copy of a shared text
    formats: dict[int, dict[int, str]] = field(default_factory=dict)  # by column, then row
    links: dict[Cell, str] = field(default_factory=dict)
    merges: list[tuple[Cell, Cell]] = field(default_factory=list)


def xlsx_layouts(archive: zipfile.ZipFile) -> dict[str, Layout]:
    """The layout of each sheet of an .xlsx file, by name."""
    parts = {
        link.get("Id"): (link.get("Type", "").rpartition("/")[2], _member(link.get("Target", "")))
        for link in xml_root(archive.read("xl/_rels/workbook.xml.rels"))
    }
    by_type = {kind: member for kind, member in parts.values() if member in archive.namelist()}
    formats = _number_formats(archive.read(by_type["styles"])) if "styles" in by_type else []
    lengths = _shared_lengths(archive, by_type["sharedStrings"]) if "sharedStrings" in by_type else np.zeros(1, int)
    layouts = {}
    for sheet in xml_root(archive.read("xl/workbook.xml")).iter("{*}sheet"):
        _, member = next(parts[value] for name, value in sheet.items() if name.endswith("}id"))
        layout = layouts[sheet.get("name", "")] = Layout()
        for chunk in _chunks(archive, member, b"row>") if member in archive.namelist() else ():
            _add_cells(layout, _CELL.findall(chunk), formats, lengths)
    return layouts


def _member(target: str) -> str:
    return posixpath.normpath(posixpath.join("/xl", target)).lstrip("/")


def _chunks(archive: zipfile.ZipFile, member: str, ending: bytes) -> Iterator[bytes]:
    """A member in pieces that end with `ending`, so that no cell is cut in two."""
    with archive.open(member) as stream:
        rest: list[bytes] = []
        while chunk := stream.read(_CHUNK_BYTES):
            whole, found, tail = chunk.rpartition(ending)
            if found:
                yield b"".join([*rest, whole, found])
                rest = []
            rest.append(tail)
        yield b"".join(rest)


def _number_formats(styles: bytes) -> list[str | None]:
    """The number format of each style, or None for the general one."""
    root = xml_root(styles)
    custom = {
        int(code.get("numFmtId", 0)): code.get("formatCode", "") for code in root.iterfind("{*}numFmts/{*}numFmt")
    }
    codes = {number: code for number, code in (_BUILT_IN | custom).items() if code.lower() not in ("general", "@")}
    return [codes.get(int(style.get("numFmtId", 0))) for style in root.iterfind("{*}cellXfs/{*}xf")]


def _shared_lengths(archive: zipfile.ZipFile, member: str) -> np.ndarray:
    pieces = (piece for chunk in _chunks(archive, member, b"/si>") for piece in _SHARED_STRING.split(chunk)[1:])
    return np.array([*map(len, pieces), 0])


def _add_cells(layout: Layout, cells: list[tuple[bytes, ...]], formats: list[str | None], lengths: np.ndarray) -> None:
    if not cells:
        return
    letters, row, style, is_shared, link, number = (pa.array(found, pa.string()) for found in zip(*cells, strict=True))
    names, name_of_cell = distinct_cells(pa.chunked_array([letters]))
    columns = np.array([_column_number(name) for name in names.to_pylist()])[name_of_cell]
    rows = _integers(row) - 1  # below 0 for a cell that does not give its place
    layout.height, layout.width = max(layout.height, rows.max() + 1), max(layout.width, columns.max() + 1)
    layout.filled += len(cells)
    shared = _integers(number.filter(pc.equal(is_shared, "s")))
    layout.text_bytes += int(lengths.take(shared, mode="clip").sum())
    codes = np.array([*formats, None], object).take(_integers(style), mode="clip")
    is_formatted = codes.astype(bool) & (rows >= 0)
    for column in np.unique(columns[is_formatted]).tolist():
        chosen = is_formatted & (columns == column)
        layout.formats.setdefault(column, {}).update(zip(rows[chosen].tolist(), codes[chosen], strict=True))
    for place in np.flatnonzero(pc.not_equal(link, "").to_numpy(zero_copy_only=False)):
        layout.links[int(rows[place]), int(columns[place])] = html.unescape(link[place].as_py())


def _integers(digits: pa.Array) -> np.ndarray:
    return pc.utf8_lpad(digits, 1, "0").cast(pa.int64()).to_numpy()


def _column_number(letters: str) -> int:
    return sum((ord(letter) - ord("A") + 1) * 26**power for power, letter in enumerate(reversed(letters))) - 1
