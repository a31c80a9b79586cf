"""Where bytes come from (a file, an upload, a member of an archive), and how they become UTF-8."""

import codecs
import io
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import BinaryIO

import chardet
import pyarrow as pa

from ..errors import OffermapError
from .columns import Roles

MANIFEST = "offermap.json"  # the member that marks an archive as a saved analysis
_EVIDENCE_BYTES = 1 << 15  # shown to chardet from the start of a file, and again from its lines with accents
_LINE_BYTES = 1 << 20
_NOT_TABLES = {"pdf": "a PDF", "image/": "an image", "compress": "an archive of another kind than zip or gzip"}


class NoOffersError(OffermapError):
    """A file is sound, but holds no rows."""


@dataclass(frozen=True)
class Upload:
    """A file held in memory."""

    name: str
    data: bytes = field(repr=False)


File = Path | Upload


@dataclass(frozen=True)
class Source:
    """Bytes that can be opened any number of times."""

    name: str
    open: Callable[[], BinaryIO]
    size: int
    stored: int  # the bytes that it takes on disk, which are fewer inside an archive
    depth: int = 0  # the number of archives around it


@dataclass(frozen=True)
class Request:
    """How the user asked for a file to be read."""

    roles: Roles = field(default_factory=dict)
    encoding: str | None = None
    streaming: bool = False  # lifts the size limit of the formats that are not parsed whole


@dataclass(frozen=True)
class Part:
    """Consecutive rows of a file, and what the user should be told about them."""

    table: pa.Table
    notices: tuple[str, ...] = ()
    encoding: str | None = None
    roles: Roles | None = None  # settled already, when tables with different headers were stacked


def open_bytes(file: File) -> BinaryIO:
    """A file or an upload, open for reading."""
    return io.BytesIO(file.data) if isinstance(file, Upload) else file.open("rb")


def source_of(file: File, name: str | None = None) -> Source:
    """A file or an upload as a `Source`."""
    size = len(file.data) if isinstance(file, Upload) else file.stat().st_size
    return Source(name or file.name, lambda: open_bytes(file), size, size)


def check_encoding(encoding: str) -> str:
    """Python's name for an encoding that the user gave."""
    try:
        b"a".decode(encoding, "ignore")
    except (LookupError, ValueError) as error:
        raise OffermapError(
            f"There is no encoding called “{encoding}”. Try utf-8, cp1252, cp1250, cp1251, cp850 or gbk."
        ) from error
    return codecs.lookup(encoding).name


def find_encoding(source: Source) -> str:
    """Ask chardet about the start of the file and its first lines that are not ASCII, however late they come."""
    with source.open() as stream:
        start, accented = stream.read(_EVIDENCE_BYTES) + stream.readline(_LINE_BYTES), b""
        while len(accented) < _EVIDENCE_BYTES and (
            block := stream.read(_EVIDENCE_BYTES) + stream.readline(_LINE_BYTES)
        ):
            if not block.isascii():
                accented += b"".join(line for line in block.splitlines(keepends=True) if not line.isascii())
    evidence = start[:_EVIDENCE_BYTES] if b"\0" in start[:8] else start + accented  # lines would cut wide characters
    found = chardet.detect(evidence, max_bytes=max(len(evidence), 1), prefer_superset=not evidence.isascii())
    if found["encoding"] is None:
        known = (name for mark, name in _NOT_TABLES.items() if mark in (found["mime_type"] or ""))
        raise OffermapError(
            f"It is {next(known, 'a binary file')}, not a table of offers. "
            "Use a CSV, Excel, JSON, XML or Parquet file with one offer a row."
        )
    return codecs.lookup(found["encoding"]).name


@contextmanager
def open_utf8(source: Source, encoding: str) -> Iterator[BinaryIO]:
    """The file as UTF-8 with no byte-order mark, converted as it is read."""
    with source.open() as raw:
        if encoding in ("ascii", "utf-8", "utf-8-sig"):
            stream = raw
            stream.seek(len(codecs.BOM_UTF8) * (stream.read(len(codecs.BOM_UTF8)) == codecs.BOM_UTF8))
        else:
            stream = io.BufferedReader(pa.transcoding_input_stream(pa.PythonFile(raw, "r"), encoding, "utf-8"))
            if stream.peek(len(codecs.BOM_UTF8)).startswith(codecs.BOM_UTF8):
                stream.read(len(codecs.BOM_UTF8))
        yield stream
