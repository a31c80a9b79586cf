"""One worksheet of an .xlsx file, as SpreadsheetML (ECMA-376, part 1, 18.3).

The XML is put together a column at a time in Arrow: Excel writers for Python go cell by cell, and take over twice as
long.
"""

import re
import shutil
from collections.abc import Iterable
from typing import IO
from xml.sax.saxutils import quoteattr

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ..errors import OffermapError
from .cells import CELL, TEXT, Kind, as_text, text_column
from .typed import as_cells

EXCEL_ROWS, EXCEL_COLUMNS, EXCEL_CELL, EXCEL_LINKS = 1_048_576, 16_384, 32_767, 65_530
SPREADSHEETML = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"
RELATIONSHIPS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
HEADER_STYLE, LINK_STYLE, NUMBER_HEADER_STYLE, FIRST_FORMAT_STYLE = 1, 2, 3, 4  # among the workbook's styles
CONTINUED = re.compile(r"(.*) \(continued \d+\)", re.DOTALL)  # the name of a column that holds the rest of a long text
_BEFORE_TEXT, _AFTER_TEXT = '" t="inlineStr"><is><t xml:space="preserve">', "</t></is></c>"
_BLOCK_ROWS = 2_000  # converted at a time
_WIDTHS = (10, 50)  # of a column, in characters
# Characters that XML forbids are written _x0001_, so text of that shape needs escaping too.
_FORBIDDEN, _ESCAPE = "[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]", "x[0-9A-Fa-f]{4}"


class Sheet:
    """Rows wait in `spool`, because the header comes first in the file and a late, long text adds a column to it."""

    def __init__(self, spool: IO[bytes], formats: list[str]) -> None:
        self.links: list[tuple[str, str]] = []  # a cell and its target
        self._spool = spool
        self._formats = formats  # shared by the workbook's sheets
        self._names: list[str] = []
        self._widths: list[int] = []
        self._header_styles: list[int] = []
        self._slots: list[tuple[int, int]] = []  # for each column of the sheet, the table's, and which piece of it
        self._height = 1

    def add(self, table: pa.Table) -> None:
        """Append rows. The first table names the columns."""
        self._names = self._names or table.column_names
        texts = [as_text(column) for column in table.columns]
        pieces = [_pieces(text) for text in texts]
        needed = {(place, piece) for place, found in enumerate(pieces) for piece in range(len(found))}
        self._slots += sorted(needed - set(self._slots))
        self._widths = self._widths or [_width(name, text) for name, text in zip(self._names, texts, strict=True)]
        self._header_styles = self._header_styles or list(map(_header_style, table.columns))
        if self._height + len(table) > EXCEL_ROWS or len(self._slots) > EXCEL_COLUMNS:
            raise OffermapError(
                f"Excel holds at most {EXCEL_ROWS:,} rows and {EXCEL_COLUMNS:,} columns; this table has more. "
                "Write a .csv or .parquet file instead."
            )
        columns = {
            letters(number): pieces[place][piece] if len(pieces[place]) > 1 else table.column(place)
            for number, (place, piece) in enumerate(self._slots)
            if (place, piece) in needed
        }
        for start in range(0, len(table), _BLOCK_ROWS):
            rows = pa.array(np.arange(start, min(start + _BLOCK_ROWS, len(table))) + self._height + 1).cast(TEXT)
            cells = [self._cells(cells.slice(start, _BLOCK_ROWS), letter, rows) for letter, cells in columns.items()]
            self._spool.write(_content(_joined('<row r="', rows, '">', *cells, "</row>")))
        self._height += len(table)

    def write(self, sink: IO[bytes]) -> None:
        """The sheet's XML, with a bold header that stays in view."""
        names = [self._names[place] + f" (continued {piece + 1})" * bool(piece) for place, piece in self._slots]
        styles = [self._header_styles[place] for place, _ in self._slots]
        header = "".join(
            f'<c r="{letters(number)}1" s="{styles[number]}{_BEFORE_TEXT}{name}{_AFTER_TEXT}'
            for number, name in enumerate(escaped(pa.array(names, TEXT)).to_pylist())
        )
        widths = "".join(
            f'<col min="{number}" max="{number}" width="{self._widths[place]}" customWidth="1"/>'
            for number, (place, _) in enumerate(self._slots, 1)
        )
        sink.write(
            f'<worksheet xmlns="{SPREADSHEETML}" xmlns:r="{RELATIONSHIPS}">'
            f'<dimension ref="A1:{letters(max(len(names) - 1, 0))}{self._height}"/><sheetViews>'
            '<sheetView workbookViewId="0"><pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/>'
            f'</sheetView></sheetViews>{_element("cols", widths)}<sheetData><row r="1">{header}</row>'.encode()
        )
        self._spool.seek(0)
        shutil.copyfileobj(self._spool, sink, 1 << 20)
        links = "".join(f'<hyperlink ref="{cell}" r:id="rId{n}"/>' for n, (cell, _) in enumerate(self.links, 1))
        sink.write(f"</sheetData>{_element('hyperlinks', links)}</worksheet>".encode())

    def _cells(self, column: pa.ChunkedArray, letter: str, rows: pa.Array) -> pa.Array:
        """The XML of each cell, and nothing for an empty one. Text is always an inline string, never a formula."""
        text, kinds, numbers, formats, links = as_cells(column).combine_chunks().flatten()
        style = self._styles(formats)
        if column.type == CELL and links.null_count < len(links):
            style = pc.if_else(pc.and_(links.is_valid(), formats.is_null()), _text(f'" s="{LINK_STYLE}'), style)
            found = zip(rows.filter(links.is_valid()).to_pylist(), links.drop_null().to_pylist(), strict=True)
            self.links += [(letter + row, target) for row, target in found][: EXCEL_LINKS - len(self.links)]
        opening = (f'<c r="{letter}', rows, style)
        xml = _joined(*opening, _BEFORE_TEXT, escaped(text), _AFTER_TEXT)
        if numbers.null_count < len(numbers):
            kind = pc.if_else(pc.equal(kinds, Kind.BOOLEAN.value), _text('" t="b"><v>'), _text('"><v>'))
            xml = pc.coalesce(_joined(*opening, kind, numbers.cast(TEXT), "</v></c>"), xml)
        return pc.if_else(pc.equal(text, ""), _text(""), xml)

    def _styles(self, formats: pa.Array) -> pa.Array:
        used = formats.unique().drop_null()
        self._formats += [code for code in used.to_pylist() if code not in self._formats]
        styles = [f'" s="{FIRST_FORMAT_STYLE + self._formats.index(code)}' for code in used.to_pylist()]
        return pa.array(styles, TEXT).take(pc.index_in(formats, used)).fill_null("")


def letters(number: int) -> str:
    """The name of a sheet's column, counted from 0: A, B… Z, AA."""
    higher, last = divmod(number, 26)
    return (letters(higher - 1) if higher else "") + chr(ord("A") + last)


def escaped(text: pa.Array) -> pa.Array:
    """Text as the content of an XML element."""
    if pc.any(is_odd := pc.match_substring_regex(text, f"{_FORBIDDEN}|_{_ESCAPE}_")).as_py():
        odd = re.compile(f"{_FORBIDDEN}|_(?={_ESCAPE})")
        mended = [odd.sub(lambda found: f"_x{ord(found[0]):04X}_", cell) for cell in text.filter(is_odd).to_pylist()]
        text = pc.replace_with_mask(text, is_odd, pa.array(mended, TEXT))
    content = _content(text).to_pybytes()
    for character, entity in ("&", "&amp;"), ("<", "&lt;"), (">", "&gt;"), ("\r", "&#13;"):
        if character.encode() in content:
            text = pc.replace_substring(text, character, entity)
    return text


def relationships(targets: Iterable[tuple[str, str]]) -> str:
    """The XML that lists, by type and target, what a part of the file refers to."""
    items = "".join(
        f'<Relationship Id="rId{number}" Type="{RELATIONSHIPS}/{kind}" Target={quoteattr(target)}'
        + (' TargetMode="External"/>' if kind == "hyperlink" else "/>")
        for number, (kind, target) in enumerate(targets, 1)
    )
    return (
        f'<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">{items}</Relationships>'
    )


def _pieces(text: pa.ChunkedArray) -> list[pa.ChunkedArray]:
    """A text column, cut into as many as it takes for each cell to fit in Excel, which counts UTF-16 units."""
    is_long = pc.greater(pc.binary_length(text), EXCEL_CELL)
    if not pc.any(is_long).as_py():
        return [text]
    cut = [_cut(cell) for cell in text.filter(is_long).to_pylist()]
    pieces = []
    for piece in range(max(map(len, cut))):
        others = pa.repeat(_text(""), len(text)) if piece else text.combine_chunks()
        cells = text_column([found[piece] if piece < len(found) else "" for found in cut]).chunk(0)
        pieces.append(pa.chunked_array([pc.replace_with_mask(others, is_long.combine_chunks(), cells)]))
    return pieces


def _cut(cell: str) -> list[str]:
    pieces, start = [], 0
    while start < len(cell):
        units = cell[start : start + EXCEL_CELL].encode("utf-16-le")[: 2 * EXCEL_CELL]
        pieces.append(units.decode("utf-16-le", "ignore"))  # half a pair goes whole into the next piece
        start += len(pieces[-1])
    return pieces


def _header_style(column: pa.ChunkedArray) -> int:
    """A heading stands on the side of its first cell, and numbers stand on the right."""
    is_number = len(column) and pc.struct_field(as_cells(column.slice(0, 1)), "number")[0].is_valid
    return NUMBER_HEADER_STYLE if is_number else HEADER_STYLE


def _width(name: str, text: pa.ChunkedArray) -> int:
    longest = pc.max(pc.binary_length(text)).as_py() or 0
    return int(np.clip(max(longest, len(name)) + 2, *_WIDTHS))


def _element(tag: str, content: str) -> str:
    return f"<{tag}>{content}</{tag}>" if content else ""


def _text(value: str) -> pa.Scalar:
    return pa.scalar(value, TEXT)


def _joined(*parts: str | pa.Array) -> pa.Array:
    return pc.binary_join_element_wise(*(_text(part) if isinstance(part, str) else part for part in parts), _text(""))


def _content(text: pa.Array) -> pa.Buffer:
    """All the cells' bytes, end to end."""
    _, offsets, data = text.buffers()
    ends = np.frombuffer(offsets, np.int64)
    return data[ends[text.offset] : ends[text.offset + len(text)]] if data else pa.py_buffer(b"")
