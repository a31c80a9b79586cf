"""Tell a file's format from its content, whatever its name, and read it part by part."""

import io
import lzma
import re
import sys
import zipfile
import zlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import BinaryIO

import pyarrow as pa

from ..errors import OffermapError
from ..phrasing import quoted
from . import limits
from .adverts import adverts_part, is_advert, read_advert
from .archives import decompressed, folder_members, zip_members
from .cells import without_empty_rows
from .delimited import read_delimited
from .documents import parse_json, parse_xml
from .header import without_repeated_header, without_totals
from .parquet import read_parquet
from .records import find_records
from .source import MANIFEST, File, NoOffersError, Part, Request, Source, find_encoding, open_utf8, source_of
from .stack import stack_alike
from .workbook import read_workbook

_TABLE_SUFFIXES = (
    *(".csv", ".tsv", ".txt", ".xlsx", ".xlsm", ".xlsb", ".xls", ".ods", ".parquet"),
    *(".json", ".jsonl", ".ndjson", ".jsonld", ".xml", ".rss", ".zip", ".gz", ".bz2", ".xz"),
)
MAX_NOTES = 2  # beside a table, this many documents are a read-me and a licence, not offers
MAX_NAMED = 5  # files, in a notice
_ZIP, _OLD_OFFICE, _PARQUET = b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"PAR1"
_JSON = re.compile(rb'(?:\s*//.*\n)*[\s\x1e]*(?:\{\s*(?:["}\']|$)|\[\s*(?:[\[\]{"]|$))')
_XML = re.compile(rb"\s*<(?:[?!]|[\w:.-]+(?:\s+[\w:.-]+\s*=[^>]*)?\s*/?>\s*(?:<|$))")
_HTML = re.compile(rb"\s*(?:<\?xml[^>]*>\s*)?<(?:!doctype html|html|table[^>]*>\s*<t[rhb])", re.IGNORECASE)


def read_parts(file: File, request: Request) -> Iterator[Part]:
    """The filled rows of a file or a folder."""
    with naming(file.name):
        if isinstance(file, Path) and file.is_dir():
            yield from _member_parts(folder_members(file, _table_limit(request)), request)
        else:
            yield from _filled_parts(source_of(file), request)


def read_adverts(sources: Sequence[Source], request: Request) -> Part:
    """A table of files that hold one offer each."""
    adverts, size, stored = [], 0, sum(source.stored for source in sources)
    for source in sources:
        with naming(source.name):
            adverts.append(read_advert(source, request.encoding))
        size += len(adverts[-1][1])
        limits.check_expansion(size, stored, _table_limit(request))
    return adverts_part(sources, adverts)


def joined(parts: Iterable[Part]) -> Part:
    """Consecutive parts of one file, as one."""
    parts = list(parts)
    notices = tuple(dict.fromkeys(notice for part in parts for notice in part.notices))
    return replace(parts[0], table=pa.concat_tables(part.table for part in parts if len(part.table)), notices=notices)


@contextmanager
def naming(name: str) -> Iterator[None]:
    """Turn whatever goes wrong with a file into a sentence that names it."""
    try:
        yield
    except OffermapError as error:
        raise type(error)(f"Cannot read “{name}”. {error}") from error
    except UnicodeError as error:
        raise OffermapError(
            f"Cannot read “{name}”. Its encoding is mixed or damaged. Name its encoding, or save it as UTF-8."
        ) from error
    except (zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, NotImplementedError) as error:
        raise OffermapError(
            f"Cannot read “{name}”. It is a damaged or cut-off workbook or archive. Export the offers again."
        ) from error
    except OSError as error:
        raise OffermapError(
            f"Cannot read “{name}”: {error.strerror or error}. Check the file's name and folder."
        ) from error


def _table_limit(request: Request) -> int:
    return sys.maxsize if request.streaming else limits.MAX_TABLE_BYTES


def _filled_parts(source: Source, request: Request) -> Iterator[Part]:
    count = size = 0
    for part in _parts(source, request):
        size += part.table.get_total_buffer_size()
        limits.check_expansion(size, source.stored, _table_limit(request))
        table, repeats = without_repeated_header(without_empty_rows(part.table))
        table, totals = without_totals(table)
        count += len(table)
        yield replace(part, table=table, notices=part.notices + repeats + totals)
    if not count:
        raise NoOffersError("It has a header at most, and no offers. Export the offers again.")


def _parts(source: Source, request: Request) -> Iterator[Part]:
    limits.check_size(source.size, _table_limit(request), "It holds")
    with source.open() as stream:
        mark = stream.read(8)
    if not mark:
        raise NoOffersError("It is empty. Export the offers again.")
    if inner := decompressed(source, mark, _table_limit(request)):
        yield from _parts(inner, request)
    elif mark.startswith((_PARQUET, _ZIP, _OLD_OFFICE)):
        with source.open() as stream:
            # These formats jump about, which is slow in a stream that is being unpacked.
            yield from _binary_parts(io.BytesIO(stream.read()) if source.depth else stream, mark, source, request)
    else:
        encoding = request.encoding or find_encoding(source)
        yield from (replace(part, encoding=encoding) for part in _text_parts(source, encoding))


def _binary_parts(stream: BinaryIO, mark: bytes, source: Source, request: Request) -> Iterator[Part]:
    if mark.startswith(_PARQUET):
        yield from read_parquet(stream, source.stored, _table_limit(request))
        return
    if mark.startswith(_ZIP):
        with zipfile.ZipFile(stream) as archive:
            names = archive.namelist()
            if MANIFEST in names:
                raise OffermapError(
                    "It is a saved analysis, where offers are expected. Give the file of offers itself."
                )
            if "word/document.xml" in names:
                raise OffermapError("It is one Word document. Give a folder or a zip with a document for each offer.")
            if not any(name.startswith("xl/") or name == "content.xml" for name in names):
                yield from _member_parts(zip_members(archive, source, _table_limit(request)), request)
                return
    limits.check_size(source.size, limits.MAX_DOCUMENT_BYTES, "It holds")
    yield read_workbook(stream, source.stored, request.roles)


def _text_parts(source: Source, encoding: str) -> Iterator[Part]:
    with open_utf8(source, encoding) as stream:
        start = stream.read(4096)
    if start.lstrip().startswith(b"```"):
        raise OffermapError("It was copied with its code fence. Remove the lines that start with ```.")
    if _HTML.match(start):
        raise OffermapError("It is a web page, not a table. Export the offers as CSV, or save the page from Excel.")
    with open_utf8(source, encoding) as stream:
        if _JSON.match(start) or _XML.match(start):
            limits.check_size(source.size, limits.MAX_DOCUMENT_BYTES, "It holds")
            yield find_records(parse_json(stream) if _JSON.match(start) else parse_xml(stream), source.stored)
        else:
            yield from read_delimited(stream)


def _member_parts(members: list[Source], request: Request) -> Iterator[Part]:
    """The offers of a folder or an archive: one in each document, or else those of its tables."""
    adverts = {member.name: member for member in members if is_advert(member, request.encoding)}
    tables = [m for m in members if m.name not in adverts and m.name.lower().endswith(_TABLE_SUFFIXES)]
    if len(members) == 1:
        tables = members
    if len(adverts) > (MAX_NOTES if tables else 0) + len(tables) and len(members) > 1:
        read, parts = list(adverts.values()), iter([read_adverts(list(adverts.values()), request)])
    elif len(tables) == 1:
        read, parts = tables, _named_parts(tables[0], request)
    elif tables:
        read, parts = tables, iter([_stacked_tables(tables, request)])
    else:
        raise OffermapError("It holds no table of offers, and no .txt, .html or .docx files with one offer each.")
    unread = sorted({member.name for member in members} - {member.name for member in read})
    notice = f"Files left out: {quoted(unread, MAX_NAMED)}."
    for part in parts:
        yield replace(part, notices=(*part.notices, notice) if unread else part.notices)


def _named_parts(member: Source, request: Request) -> Iterator[Part]:
    with naming(member.name):
        yield from _filled_parts(member, request)


def _stacked_tables(members: list[Source], request: Request) -> Part:
    parts, size, stored = {}, 0, sum(member.stored for member in members)
    for member in members:
        try:
            parts[member.name] = joined(_named_parts(member, request))
        except NoOffersError:  # such as the last page of a job board's replies
            continue
        size += parts[member.name].table.get_total_buffer_size()
        limits.check_expansion(size, stored, limits.MAX_TABLE_BYTES)
    if not parts:
        raise NoOffersError("None of its files holds offers. Export the offers again.")
    return stack_alike(parts, request.roles, "file")
