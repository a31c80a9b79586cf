"""The files inside a folder, a zip archive or a compressed file, sized before any is held in memory."""

import bz2
import gzip
import lzma
import re
import zipfile
from collections.abc import Callable
from functools import partial
from pathlib import Path, PurePosixPath
from typing import Any, BinaryIO, cast

from ..errors import OffermapError
from . import limits
from .source import Source, source_of

_DECOMPRESSORS: dict[bytes, Callable[..., Any]] = {
    rb"\x1f\x8b": gzip.open,
    rb"BZh\d1AY": bz2.open,
    rb"\xfd7zXZ": lzma.open,
}
_CHUNK_BYTES = 1 << 22
_CLUTTER = re.compile(r"(?:^|/)(?:\.[^/.]|~\$|__MACOSX/|Thumbs\.db|desktop\.ini)")  # left by systems and editors


def decompressed(source: Source, mark: bytes, limit: int) -> Source | None:
    """The file inside a gzip, bzip2 or xz file that starts with `mark`; None for any other."""
    decompress = next((opener for start, opener in _DECOMPRESSORS.items() if re.match(start, mark)), None)
    if decompress is None:
        return None

    def open_inner() -> BinaryIO:
        return _closing_both(decompress(outer := source.open()), outer)

    size = 0
    with open_inner() as stream:  # these formats do not declare a size that can be trusted
        while chunk := stream.read(_CHUNK_BYTES):
            size += len(chunk)
            limits.check_expansion(size, source.stored, limit, limits.MAX_COMPRESSION)
    return Source(PurePosixPath(source.name).stem, open_inner, size, source.stored, _deeper(source))


def _closing_both(inner: Any, outer: BinaryIO) -> BinaryIO:
    close = inner.close

    def close_both() -> None:
        close()
        outer.close()

    inner.close = close_both
    return cast(BinaryIO, inner)


def zip_members(archive: zipfile.ZipFile, source: Source, limit: int) -> list[Source]:
    """The files of an open archive, by name."""
    members = [member for member in archive.infolist() if not (member.is_dir() or _CLUTTER.search(member.filename))]
    _check_count(len(members))
    limits.check_expansion(sum(member.file_size for member in members), source.stored, limit, limits.MAX_COMPRESSION)
    if any(member.flag_bits & 1 for member in members):
        raise OffermapError("The archive is protected by a password. Unpack it, and give the files themselves.")
    depth, opener = _deeper(source), cast(Callable[..., BinaryIO], archive.open)
    return [
        Source(member.filename, partial(opener, member), member.file_size, member.compress_size, depth)
        for member in sorted(members, key=lambda member: member.filename)
    ]


def folder_members(folder: Path, limit: int) -> list[Source]:
    """The files of a folder and of the folders inside it, by name."""
    members = []
    for path in folder.rglob("*"):
        name = path.relative_to(folder).as_posix()
        if path.is_file() and not _CLUTTER.search(name):
            members.append(source_of(path, name))
            _check_count(len(members))
    limits.check_size(sum(member.size for member in members), limit, "It holds")
    return sorted(members, key=lambda member: member.name)


def _check_count(count: int) -> None:
    if count > limits.MAX_FILES:
        raise OffermapError(f"It holds more than {limits.MAX_FILES:,} files. Use a part of the offers.")


def _deeper(source: Source) -> int:
    if source.depth >= limits.MAX_ARCHIVE_DEPTH:
        raise OffermapError("It is an archive inside several others. Unpack it, and give the files themselves.")
    return source.depth + 1
