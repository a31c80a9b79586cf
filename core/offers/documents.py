"""JSON and XML, parsed into the same plain dicts, lists and strings."""

import json
import re
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, BinaryIO

from ..errors import OffermapError
from . import limits
from .names import roles_named
from .typed import Numeral

if TYPE_CHECKING:
    from lxml.etree import _Element

_BETWEEN_DOCUMENTS = re.compile(r"[\s\x1e\ufeff]*")
_BLOCK_TAGS = frozenset(["p", "br", "ul", "ol", "li", "div", "h1", "h2", "h3", "h4", "h5", "h6"])
_PAGE_BLOCKS = _BLOCK_TAGS | {"tr", "td", "th", "dt", "dd", "section", "article", "header", "blockquote", "pre", "hr"}
_INLINE_TAGS = frozenset(["span", "strong", "em", "b", "i", "u", "a", "font", "mark", "sub", "sup"])
_GENERIC_TAGS = frozenset(["field", "column", "property", "str"])  # as in <field name="title">


def parse_json(stream: BinaryIO) -> list[Any]:
    """Each document of the stream: one for JSON, one a line for JSON Lines. Numbers stay as typed."""
    text = stream.read().decode()
    decoder = json.JSONDecoder(parse_int=Numeral, parse_float=Numeral, parse_constant=lambda _: None, strict=False)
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
    """The one document of a UTF-8 stream."""
    root = xml_root(stream.read().lstrip(), "utf-8")
    if _local(root.tag) == "Workbook":
        raise OffermapError("It is an Excel 2003 XML spreadsheet. Open it in Excel and save it as .xlsx.")
    return [_plain(root)]


def xml_root(content: bytes, encoding: str | None = None) -> "_Element":
    """Parse XML, fetching and expanding nothing. `encoding` overrides the one that it declares."""
    from lxml import etree

    parser = etree.XMLParser(
        encoding=encoding,
        resolve_entities=False,
        no_network=True,
        load_dtd=False,
        remove_comments=True,
        remove_pis=True,
    )
    refusal = OffermapError("The XML defines entities, which are never expanded. Export it without a DOCTYPE.")
    try:
        root = etree.fromstring(content, parser)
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
    return root


def element_text(element: "_Element", *, keep_lines: bool = True) -> str:
    """The text of marked-up prose, a line for each paragraph or item. In a web page, line breaks mean nothing."""

    def pieces(node: "_Element") -> Iterator[str]:
        edge = "\0" if _local(str(node.tag)).lower() in _PAGE_BLOCKS else ""
        yield edge + (node.text or "")
        for child in node:
            yield from pieces(child)
            yield child.tail or ""
        yield edge

    lines = (line.strip() if keep_lines else " ".join(line.split()) for line in "".join(pieces(element)).split("\0"))
    return "\n".join(filter(None, lines))


def _is_prose(element: "_Element", children: list["_Element"]) -> bool:
    """Whether an element's children mark up its text, as opposed to being its fields."""
    tags = {_local(child.tag).lower() for child in children}
    if tags & _BLOCK_TAGS or (len(tags) == 1 and tags <= _INLINE_TAGS):
        return True
    if not any((text or "").strip() for text in [element.text, *(child.tail for child in children)]):
        return bool(tags & {"span", "strong", "em"})
    is_interleaved = any((child.tail or "").strip() for child in children)
    return (is_interleaved or tags <= _INLINE_TAGS) and roles_named(sorted(tags)) < 2


def _local(name: str) -> str:
    return name.rpartition("}")[2]


def _plain(element: "_Element") -> Any:
    """An element's text or, if it has fields, a dict of them in which a repeated one is a list."""
    if not len(element) and not element.attrib:
        return (element.text or "").strip()
    fields: dict[str, list[Any]] = {}
    children = [child for child in element if isinstance(child.tag, str)]
    if not children or _is_prose(element, children):
        fields[""] = [element_text(element)]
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
