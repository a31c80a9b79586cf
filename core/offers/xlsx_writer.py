"""Write an .xlsx file: its sheets, and the parts that tie them together (ECMA-376, parts 1 and 2)."""

import re
import tempfile
import zipfile
from collections.abc import Iterable, Mapping
from typing import BinaryIO
from xml.sax.saxutils import quoteattr

import pyarrow as pa

from .xlsx_sheet import RELATIONSHIPS, SPREADSHEETML, Sheet, relationships

_DECLARATION = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n'
_CONTENT_TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml"
_FIRST_CUSTOM_FORMAT = 164  # lower numbers are built into Excel
_ON_THE_RIGHT = '<alignment horizontal="right" indent="1"/>'
_MAX_NAME = 31  # characters in a sheet's name
_SPOOL_BYTES = 1 << 26  # a larger sheet waits on disk
_FASTEST = 1  # compression level: a third of the default's time, for a file a fifth larger


def write_xlsx(sheets: Mapping[str, Iterable[pa.Table]], sink: BinaryIO) -> None:
    """Write each sheet's tables one under another. A name is changed only if Excel would refuse it."""
    formats: list[str] = []
    paths = [f"worksheets/sheet{number}.xml" for number in range(1, len(sheets) + 1)]
    with zipfile.ZipFile(sink, "w", zipfile.ZIP_DEFLATED, compresslevel=_FASTEST) as archive:

        def add(name: str, xml: str) -> None:
            archive.writestr(name, _DECLARATION + xml)

        add("[Content_Types].xml", _content_types(paths))
        add("_rels/.rels", relationships([("officeDocument", "xl/workbook.xml")]))
        add("xl/workbook.xml", _workbook(_sheet_names(sheets)))
        parts = [*(("worksheet", path) for path in paths), ("styles", "styles.xml")]
        add("xl/_rels/workbook.xml.rels", relationships(parts))
        for path, tables in zip(paths, sheets.values(), strict=True):
            with tempfile.SpooledTemporaryFile(_SPOOL_BYTES) as spool:
                sheet = Sheet(spool, formats)
                for table in tables:
                    sheet.add(table)
                # Some spreadsheets refuse ZIP64, so it is used only where the size may call for it.
                with archive.open(f"xl/{path}", "w", force_zip64=spool.tell() > zipfile.ZIP64_LIMIT * 0.9) as member:
                    member.write(_DECLARATION.encode())
                    sheet.write(member)
            if sheet.links:
                links = relationships(("hyperlink", target) for _, target in sheet.links)
                add(f"xl/{path.replace('/', '/_rels/')}.rels", links)
        add("xl/styles.xml", _styles(formats))


def _sheet_names(wanted: Iterable[str]) -> list[str]:
    names: dict[str, str] = {}
    for asked in wanted:
        stem = re.sub(r"[\[\]:*?/\\\x00-\x1f]", " ", asked)[:_MAX_NAME].strip(" '") or "Sheet"
        name, copy = stem, 1
        while name.lower() in names:
            copy += 1
            name = stem[: _MAX_NAME - len(f" ({copy})")] + f" ({copy})"
        names[name.lower()] = name
    return list(names.values())


def _content_types(paths: list[str]) -> str:
    parts = {"workbook.xml": "sheet.main", "styles.xml": "styles", **dict.fromkeys(paths, "worksheet")}
    return (
        '<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types">'
        '<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>'
        '<Default Extension="xml" ContentType="application/xml"/>'
        + "".join(f'<Override PartName="/xl/{p}" ContentType="{_CONTENT_TYPE}.{k}+xml"/>' for p, k in parts.items())
        + "</Types>"
    )


def _workbook(names: list[str]) -> str:
    sheets = "".join(f'<sheet name={quoteattr(name)} sheetId="{n}" r:id="rId{n}"/>' for n, name in enumerate(names, 1))
    return (
        f'<workbook xmlns="{SPREADSHEETML}" xmlns:r="{RELATIONSHIPS}">'
        f"<bookViews><workbookView/></bookViews><sheets>{sheets}</sheets></workbook>"
    )


def _styles(formats: list[str]) -> str:
    """A plain style, the header's, that of links, that of a header over numbers, then one for each number format."""
    codes = dict(enumerate(formats, _FIRST_CUSTOM_FORMAT))
    declared = "".join(f'<numFmt numFmtId="{number}" formatCode={quoteattr(code)}/>' for number, code in codes.items())
    looks = (("", ""), ("<b/>", ""), ("<u/>", '<color rgb="FF0563C1"/>'))
    fonts = "".join(f'<font>{weight}<sz val="11"/>{colour}<name val="Calibri"/></font>' for weight, colour in looks)
    styles = [_style(), _style(font=1, fill=2), _style(font=2), _style(font=1, fill=2, alignment=_ON_THE_RIGHT)]
    styles += [_style(number_format=number) for number in codes]
    return (
        f'<styleSheet xmlns="{SPREADSHEETML}">'
        + (f'<numFmts count="{len(codes)}">{declared}</numFmts>' if codes else "")
        + f'<fonts count="{len(looks)}">{fonts}</fonts>'
        '<fills count="3"><fill><patternFill patternType="none"/></fill>'
        '<fill><patternFill patternType="gray125"/></fill>'
        '<fill><patternFill patternType="solid"><fgColor rgb="FFE3ECF2"/></patternFill></fill></fills>'
        '<borders count="1"><border><left/><right/><top/><bottom/><diagonal/></border></borders>'
        '<cellStyleXfs count="1"><xf numFmtId="0" fontId="0" fillId="0" borderId="0"/></cellStyleXfs>'
        f'<cellXfs count="{len(styles)}">{"".join(styles)}</cellXfs>'
        '<cellStyles count="1"><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles></styleSheet>'
    )


def _style(number_format: int = 0, font: int = 0, fill: int = 0, alignment: str = "") -> str:
    parts = f'numFmtId="{number_format}" fontId="{font}" fillId="{fill}" borderId="0" xfId="0"'
    return f'<xf {parts} applyNumberFormat="1" applyFill="1" applyAlignment="1">{alignment}</xf>'
