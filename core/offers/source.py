"""Where bytes come from, a file on disk or an upload, and how they become UTF-8."""

import codecs
import io
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import BinaryIO

import chardet
import pyarrow as pa

from ..errors import OffermapError

# Those of English and French text. Among all code pages, a file with few accents is a toss-up.
_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252", "mac-roman")
_STRETCH = 32_768
MANIFEST = "offermap.json"  # the member that marks an archive as a saved analysis
_NOT_TABLES = {"pdf": "a PDF", "image/": "an image", "zip": "a compressed archive"}


@dataclass(frozen=True)
class Upload:
    """A file held in memory."""

    name: str
    data: bytes = field(repr=False)


File = Path | Upload


@dataclass(frozen=True)
class Part:
    """Consecutive rows of a file, and what its reader should be told about them."""

    table: pa.Table
    notices: tuple[str, ...] = ()
    encoding: str | None = None


def size_of(file: File) -> int:
    return len(file.data) if isinstance(file, Upload) else file.stat().st_size


def open_bytes(file: File) -> BinaryIO:
    return io.BytesIO(file.data) if isinstance(file, Upload) else file.open("rb")


def find_encoding(file: File) -> str:
    """Ask chardet about the start of the file and its first lines that are not ASCII, however late they come."""
    with open_bytes(file) as stream:
        start, accented = stream.read(_STRETCH) + stream.readline(_STRETCH * 32), b""
        while len(accented) < _STRETCH and (block := stream.read(_STRETCH) + stream.readline(_STRETCH * 32)):
            if not block.isascii():
                accented += b"".join(line for line in block.splitlines(keepends=True) if not line.isascii())
    evidence = start[:_STRETCH] if b"\0" in start[:8] else start + accented  # lines would cut wide characters
    found = chardet.detect(evidence, max_bytes=len(evidence), include_encodings=_ENCODINGS, compat_names=False)
    if found["encoding"] is None:
        kind = found["mime_type"] or ""
        known = (name for mark, name in _NOT_TABLES.items() if mark in kind)
        raise OffermapError(
            f"It is {next(known, 'a binary file')}, not a table of offers. "
            "Use a CSV, Excel, JSON, XML or Parquet file with one offer a row."
        )
    return "utf-8" if not found["encoding"].startswith("utf") and _is_mostly_utf8(evidence) else found["encoding"]


def _is_mostly_utf8(evidence: bytes) -> bool:
    """A stray byte in UTF-8 must be reported with its line, not make every accent be read in a code page."""
    text = evidence.decode(errors="replace")
    return len(text) - len(text.encode("ascii", "ignore")) > 2 * text.count("\ufffd")


@contextmanager
def open_utf8(file: File, encoding: str) -> Iterator[BinaryIO]:
    """The file as UTF-8 with no byte-order mark, converted as it is read."""
    with open_bytes(file) as stream:
        if encoding == "utf-8-sig":
            stream.seek(len(codecs.BOM_UTF8))
        if encoding.startswith("utf-8"):
            yield stream
        else:
            yield io.BufferedReader(pa.transcoding_input_stream(pa.PythonFile(stream, "r"), encoding, "utf-8"))
