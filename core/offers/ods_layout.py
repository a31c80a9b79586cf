"""The layout of an OpenDocument spreadsheet, whose XML gives each cell's text as it is shown."""

import re
import zipfile
from typing import TYPE_CHECKING

from .limits import FREE_BYTES
from .sheet_layout import Layout

if TYPE_CHECKING:
    from lxml.etree import _Element

_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_OFFICE = "{urn:oasis:names:tc:opendocument:xmlns:office:1.0}"
_LINK = "{http://www.w3.org/1999/xlink}href"
_CELL_BYTES = 100  # in memory, besides its text: a few bytes of XML can repeat a cell a billion times


def ods_layouts(archive: zipfile.ZipFile) -> dict[str, Layout]:
    """The layout of each sheet, by name."""
    from lxml import etree

    layouts, layout, row = {}, Layout(), 0
    with archive.open("content.xml") as stream:
        tags = (f"{_TABLE}table", f"{_TABLE}table-row")
        for _, element in etree.iterparse(stream, tag=tags, resolve_entities=False, no_network=True):
            if element.tag == tags[0]:
                layouts[element.get(f"{_TABLE}name", "")] = layout
                layout, row = Layout(), 0
            else:
                rows = range(row, row + _count(element, "number-rows-repeated"))
                _add_row(layout, element, rows)
                row = rows.stop
            element.clear()
    return layouts


def _count(element: "_Element", attribute: str) -> int:
    return int(element.get(_TABLE + attribute, 1))


def _add_row(layout: Layout, row: "_Element", rows: range) -> None:
    columns = range(0)
    for cell in row.iterchildren(f"{_TABLE}table-cell", f"{_TABLE}covered-table-cell"):
        columns = range(columns.stop, columns.stop + _count(cell, "number-columns-repeated"))
        if not (len(cell) or cell.get(f"{_OFFICE}value-type")):
            continue
        text, copies = "".join(cell.itertext()), len(rows) * len(columns)
        layout.height, layout.width = rows.stop, max(layout.width, columns.stop)
        layout.filled += copies
        layout.text_bytes += copies * (len(text) + _CELL_BYTES)
        if (span := _count(cell, "number-rows-spanned")) > 1:
            layout.merges.append(((rows.start, columns.start), (rows.start + span - 1, columns.start)))
        code = _number_format(cell, text.strip())
        link = next((anchor.get(_LINK) for anchor in cell.iter("{*}a")), None)
        is_too_many = copies > 1 and layout.text_bytes > FREE_BYTES  # to list, in a sheet that may yet be refused
        for column in columns if (code or link) and not is_too_many else ():
            if code:
                layout.formats.setdefault(column, {}).update(dict.fromkeys(rows, code))
            if link:
                layout.links.update({(number, column): link for number in rows})


def _number_format(cell: "_Element", text: str) -> str | None:
    """An Excel format that shows a percentage, an amount of money or a number with leading zeros alike."""
    kind = cell.get(f"{_OFFICE}value-type")
    decimals = re.search(r"[.,](\d\d?)\D*$", text)
    fraction = "." + "0" * len(decimals[1]) if decimals else ""
    if kind == "percentage":
        return f"0{fraction}%"
    if kind == "currency" and (around := re.fullmatch(r'-?([^\d"]*)\d(?:.*\d)?([^\d"]*)', text)):
        return f'"{around[1]}"#,##0{fraction}"{around[2]}"'.replace('""', "")
    return "0" * len(text) if kind == "float" and re.fullmatch(r"0\d+", text) else None
