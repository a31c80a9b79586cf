"""Tell a file's format from its content, whatever its name, and read it part by part."""

import re
import sys
from collections.abc import Iterator
from typing import BinaryIO

import pyarrow as pa
import pyarrow.compute as pc

from ..errors import OffermapError
from . import limits
from .cells import TEXT, unique_names, without_empty_rows, without_views
from .delimited import read_delimited
from .documents import parse_json, parse_xml
from .records import find_records
from .source import File, Part, find_encoding, open_bytes, open_utf8, size_of
from .workbook import read_workbook

_WORKBOOK_MARKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_JSON = re.compile(rb'(?:\s*//.*\n)*[\s\x1e]*(?:\{\s*(?:["}\']|$)|\[\s*(?:[\[\]{"]|$))')
_XML = re.compile(rb"\s*<(?:[?!]|[\w:.-]+(?:\s+[\w:.-]+\s*=[^>]*)?\s*/?>\s*(?:<|$))")
_HTML = re.compile(rb"\s*(?:<\?xml[^>]*>\s*)?<(?:!doctype html|html|table[^>]*>\s*<t[rhb])", re.IGNORECASE)
_PARQUET_ROWS = 5_000


def read_parts(file: File, *, streaming: bool = False) -> Iterator[Part]:
    """A file's filled rows. `streaming` lifts the size limit of the formats that are not parsed whole."""
    try:
        count = 0
        for part in _parts(file, sys.maxsize if streaming else limits.MAX_TABLE_BYTES):
            kept = _without_repeated_header(without_empty_rows(part.table))
            count += len(kept.table)
            yield Part(kept.table, part.notices + kept.notices)
        if not count:
            raise OffermapError("It has a header at most, and no offers. Export the offers again.")
    except OffermapError as error:
        raise OffermapError(f"Cannot read “{file.name}”. {error}") from error
    except UnicodeError as error:
        raise OffermapError(
            f"Cannot read “{file.name}”. Its encoding is mixed or damaged. Save it as UTF-8."
        ) from error
    except OSError as error:
        raise OffermapError(
            f"Cannot read “{file.name}”: {error.strerror or error}. Check the file's name and folder."
        ) from error


def _without_repeated_header(table: pa.Table) -> Part:
    """Files pasted end to end leave their headers among the offers, where one would pass for a label."""
    if table.num_columns < 2 or set(table.schema.types) != {TEXT}:
        return Part(table)
    repeats = pc.fill_null(pc.and_(*(pc.equal(table[name], name) for name in table.column_names[-2:])), False)
    if not pc.any(repeats).as_py():
        return Part(table)
    return Part(table.filter(pc.invert(repeats)), ("The header comes again among the offers, and was left out there.",))


def _parts(file: File, table_limit: int) -> Iterator[Part]:
    size = size_of(file)
    limits.check_size(size, table_limit, "It holds")
    with open_bytes(file) as stream:
        mark = stream.read(4)
        stream.seek(0)
        if not mark:
            raise OffermapError("It is empty. Export the offers again.")
        if mark == b"PAR1":
            yield from _parquet_parts(stream, table_limit)
        elif mark in _WORKBOOK_MARKS:
            limits.check_size(size, limits.MAX_DOCUMENT_BYTES, "It holds")
            yield read_workbook(stream)
        else:
            yield from _text_parts(file, stream)


def _text_parts(file: File, raw: BinaryIO) -> Iterator[Part]:
    encoding = find_encoding(file)
    with open_utf8(file, encoding) as stream:
        start = stream.read(4096)
    if start.lstrip().startswith(b"```"):
        raise OffermapError("It was copied with its code fence. Remove the lines that start with ```.")
    if _HTML.match(start):
        raise OffermapError("It is a web page, not a table. Export the offers as CSV, or save the page from Excel.")
    with open_utf8(file, encoding) as stream:
        if _JSON.match(start) or _XML.match(start):
            limits.check_size(size_of(file), limits.MAX_DOCUMENT_BYTES, "It holds")
            yield find_records(parse_json(stream) if _JSON.match(start) else parse_xml(raw))
        else:
            yield from read_delimited(stream)


def _parquet_parts(stream: BinaryIO, limit: int) -> Iterator[Part]:
    import pyarrow.parquet

    try:
        parquet = pyarrow.parquet.ParquetFile(stream, pre_buffer=False, buffer_size=1 << 20)
        groups = map(parquet.metadata.row_group, range(parquet.num_row_groups))
        limits.check_size(sum(group.total_byte_size for group in groups), limit, "It unpacks to")
        names = unique_names(parquet.schema_arrow.names)
        size = 0
        for batch in parquet.iter_batches(_PARQUET_ROWS, use_threads=False):
            size += batch.nbytes  # repeated texts are stored once, so the declared size can be far too low
            limits.check_size(size, limit, "It unpacks to at least")
            yield Part(without_views(pa.table(batch.columns, names=names)))
    except (pa.ArrowException, OSError) as error:
        raise OffermapError("It is a damaged or cut-off Parquet file. Export the offers again.") from error
