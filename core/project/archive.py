"""The members of a `.offermap` file, which is a ZIP archive."""

import json
import zlib
from typing import Any
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

from ..offers import limits
from ..offers.source import MANIFEST
from .members import Member, read_member, suffix_of, write_member

# Real analyses unpack to a few times their size. So any that could be saved opens, and a ZIP bomb does not.
MOST_INFLATION = 50


class Archive:
    """`Members` kept in an open ZIP file."""

    def __init__(self, file: ZipFile) -> None:
        self._file = file
        self._known: dict[str, Member] = {}

    def put(self, member: Member) -> str:
        """Write it, unless it is already there, and give its name."""
        if known := next((name for name, other in self._known.items() if other is member), None):
            return known
        name = f"{len(self._known)}{suffix_of(member)}"
        self._known[name] = member
        self._write(name, member)
        return name

    def get(self, name: str) -> Any:
        """The member of that name, read once."""
        if name not in self._known:
            with self._file.open(name) as source:
                self._known[name] = read_member(name, source)
        return self._known[name]

    def seal(self, manifest: dict[str, Any]) -> None:
        """Write the manifest, last, with a checksum of all the rest."""
        self._write(MANIFEST, manifest | {"checksum": self._checksum(manifest)})

    def check_seal(self, manifest: dict[str, Any]) -> None:
        """Any part that was changed or removed fails here, rather than on some page."""
        content = dict(manifest)
        if content.pop("checksum") != self._checksum(content):
            raise ValueError("The checksum is wrong.")

    def check_size(self) -> None:
        """Refuse it by the sizes that it declares, before unpacking any of it."""
        members = self._file.infolist()
        limit = max(limits.MAX_UNPACKED_BYTES, MOST_INFLATION * sum(member.compress_size for member in members))
        limits.check_size(sum(member.file_size for member in members), limit, "The file unpacks to")

    def _checksum(self, manifest: dict[str, Any]) -> int:
        members = {member.filename: member.CRC for member in self._file.infolist() if member.filename != MANIFEST}
        return zlib.crc32(json.dumps([manifest, members], sort_keys=True).encode())

    def _write(self, name: str, member: Member) -> None:
        self._file.compression = ZIP_STORED if name.endswith(".parquet") else ZIP_DEFLATED  # Parquet compresses itself
        with self._file.open(name, "w", force_zip64=True) as sink:
            write_member(member, sink)
