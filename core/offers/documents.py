"""JSON and XML, parsed into the same plain dicts, lists and strings."""

import json
import re
from typing import TYPE_CHECKING, Any, BinaryIO

from ..errors import OffermapError
from . import limits

if TYPE_CHECKING:
    from lxml.etree import _Element

_BETWEEN_DOCUMENTS = re.compile(r"[\s\x1e\ufeff]*")
_HTML_TAGS = frozenset(["p", "br", "ul", "ol", "li", "div", "span", "strong", "em", "h1", "h2", "h3", "h4"])
_GENERIC_TAGS = frozenset(["field", "column", "property", "str"])  # as in <field name="title">


def parse_json(stream: BinaryIO) -> list[Any]:
    """Each document of the stream: one for JSON, one a line for JSON Lines. Numbers stay as typed."""
    text = stream.read().decode()
    decoder = json.JSONDecoder(parse_int=str, parse_float=str, parse_constant=lambda _: None, strict=False)
    documents, place = [], 0
    try:
        while (gap := _BETWEEN_DOCUMENTS.match(text, place)) and gap.end() < len(text):
            document, place = decoder.raw_decode(text, gap.end())
            documents.append(document)
    except json.JSONDecodeError as error:
        raise OffermapError(
            f"The JSON is cut off or broken at line {error.lineno:,}, column {error.colno:,} ({error.msg}). "
            "Correct it, or export the offers again."
        ) from error
    except RecursionError as error:
        raise limits.too_deep() from error
    return documents


def parse_xml(stream: BinaryIO) -> list[Any]:
    from lxml import etree

    parser = etree.XMLParser(
        resolve_entities=False, no_network=True, load_dtd=False, remove_comments=True, remove_pis=True
    )
    refusal = OffermapError("The XML defines entities, which are never expanded. Export it without a DOCTYPE.")
    try:
        root = etree.fromstring(stream.read().lstrip(), parser)
    except etree.XMLSyntaxError as error:
        if "amplification" in error.msg:
            raise refusal from error
        if "depth" in error.msg:
            raise limits.too_deep() from error
        raise OffermapError(
            f"The XML is cut off or broken ({error.msg}). Correct it, or export the offers again."
        ) from error
    definitions = root.getroottree().docinfo.internalDTD
    if definitions is not None and definitions.entities():
        raise refusal
    if _local(root.tag) == "Workbook":
        raise OffermapError("It is an Excel 2003 XML spreadsheet. Open it in Excel and save it as .xlsx.")
    return [_plain(root)]


def _local(name: str) -> str:
    return name.rpartition("}")[2]


def _plain(element: "_Element") -> Any:
    """An element's text or, if it has fields, a dict of them in which a repeated one is a list."""
    if not len(element) and not element.attrib:
        return (element.text or "").strip()
    fields: dict[str, list[Any]] = {}
    children = [child for child in element if isinstance(child.tag, str)]
    if not children or any(_local(child.tag) in _HTML_TAGS for child in children):
        fields[""] = [" ".join(element.itertext()).strip()]
    else:
        if loose := " ".join(filter(None, [element.text, *(child.tail for child in element)])).strip():
            fields[""] = [loose]
        for child in children:
            tag = _local(child.tag)
            name = child.attrib.pop("name", tag) if tag in _GENERIC_TAGS else tag
            fields.setdefault(name, []).append(_plain(child))
    for name, value in element.attrib.items():
        fields["@" + _local(name) if _local(name) in fields else _local(name)] = [value]
    if fields.get("") == [""] and len(fields) > 1:
        del fields[""]
    plain = {name: values if len(values) > 1 else values[0] for name, values in fields.items()}
    return plain[""] if list(plain) == [""] else plain
