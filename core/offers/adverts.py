"""Offers that come one to a file, as plain text, a web page or a Word document."""

import io
import re
import zipfile
from collections.abc import Sequence
from pathlib import PurePosixPath

from ..errors import OffermapError
from . import limits
from .cells import text_table
from .documents import element_text, xml_root
from .names import roles_named
from .source import Part, Source, find_encoding, open_utf8

ADVERT_SUFFIXES = (".txt", ".md", ".html", ".htm", ".docx")
MAX_TITLE_LENGTH = 120  # a longer first line is a paragraph
_PAGE_FURNITURE = "//script|//style|//noscript|//template|//nav|//footer|//form//select|//svg"
_WORD = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"


def is_advert(source: Source, encoding: str | None) -> bool:
    """Whether a file is one offer. A .txt file that opens with a header is a table."""
    suffix = PurePosixPath(source.name).suffix.lower()
    if suffix != ".txt":
        return suffix in ADVERT_SUFFIXES
    with source.open() as stream:
        start = stream.read(4096).decode(encoding or "utf-8", "ignore").replace("\0", "")
    return roles_named(re.split(r"[,;\t|]", start.partition("\n")[0])) < 2


def read_advert(source: Source, encoding: str | None) -> tuple[str, str, str | None]:
    """An offer's title, its description, and the encoding that it was read in."""
    limits.check_size(source.size, limits.MAX_CELL_CHARACTERS, "It holds")
    suffix = PurePosixPath(source.name).suffix.lower()
    title = ""
    if suffix == ".docx":
        text, encoding = _word_text(source), None
    else:
        encoding = encoding or find_encoding(source)
        with open_utf8(source, encoding) as stream:
            text = "\n".join(stream.read().decode().splitlines())
        if suffix in (".html", ".htm") and text.strip():
            title, text = _page_text(text)
    first, _, rest = text.strip().partition("\n")
    if first.strip() == title or (not title and len(first) <= MAX_TITLE_LENGTH):
        return first.strip("#* \t"), rest.strip(), encoding
    return title, text.strip(), encoding


def adverts_part(sources: Sequence[Source], adverts: Sequence[tuple[str, str, str | None]]) -> Part:
    """A row for each offer. Subfolders get a column, as they often sort the offers by kind."""
    paths = [PurePosixPath(source.name) for source in sources]
    rows = [[title, text, path.parent.name, str(path)] for (title, text, _), path in zip(adverts, paths, strict=True)]
    table = text_table(rows, ["title", "description", "folder", "file"])
    if len({path.parent for path in paths}) == 1:
        table = table.drop_columns("folder")
    return Part(table, encoding=", ".join(sorted({encoding for *_, encoding in adverts if encoding})) or None)


def _page_text(page: str) -> tuple[str, str]:
    """A page's heading, and its main text."""
    from lxml import etree

    root = etree.fromstring(page.encode(), etree.HTMLParser(encoding="utf-8", no_network=True, remove_comments=True))
    if root is None:
        return "", ""
    for element in root.xpath(_PAGE_FURNITURE):
        element.clear(keep_tail=True)
    etree.strip_elements(root, etree.PI, with_tail=False)
    main = next((found[0] for path in ("//main", "//body") if (found := root.xpath(path))), root)
    heading = main.xpath("string(.//h1)") or root.xpath("string(//title)")
    return " ".join(heading.split()), element_text(main, keep_lines=False)


def _word_text(source: Source) -> str:
    try:
        with source.open() as stream, zipfile.ZipFile(io.BytesIO(stream.read())) as archive:
            member = archive.getinfo("word/document.xml")
            limits.check_size(member.file_size, limits.MAX_CELL_CHARACTERS, "It unpacks to")
            root = xml_root(archive.read(member))
    except (KeyError, zipfile.BadZipFile) as error:
        raise OffermapError("It is a damaged or protected Word document. Save it again as .docx.") from error
    marks = {f"{_WORD}p": "\n", f"{_WORD}br": "\n", f"{_WORD}tab": " ", f"{_WORD}noBreakHyphen": "-"}
    return "".join(marks.get(str(element.tag), element.text or "") for element in root.iter(f"{_WORD}t", *marks))
