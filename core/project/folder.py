"""A project's folder: members that never change, and a journal that only grows.

A member reaches the disk before the line of the journal that names it, and a line counts only once it is whole.
So a write that is cut at any byte leaves the project as it was before.
"""

import errno
import json
import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any
from weakref import WeakValueDictionary

from .members import Member, read_member, suffix_of, write_member

JOURNAL = "journal.jsonl"
CARD = "project.json"  # what a list of projects shows, and the user's choices of view
PRIVATE_FOLDER, PRIVATE_FILE = 0o700, 0o600


class Folder:
    """What is put or logged waits in memory until `save` succeeds, so a project also works with no disk at all."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._journal_size = 0  # of its whole lines, as last read or written
        self._saved_card: dict[str, Any] = {}
        self._unsaved_members: dict[str, Member] = {}
        self._unsaved_lines: list[bytes] = []
        # Arrays and tables in use, so that none is written or read twice.
        self._alive: WeakValueDictionary[str, Any] = WeakValueDictionary()

    @property
    def is_saved(self) -> bool:
        """Whether all that was logged is on disk."""
        return self._journal_size > 0 and not self._unsaved_lines

    def put(self, member: Member) -> str:
        """Keep it until the next `save`, and give its name. An array or a table in use is kept once."""
        if known := next((name for name, alive in self._alive.items() if alive is member), None):
            return known
        name = secrets.token_hex(8) + suffix_of(member)
        self._unsaved_members[name] = member
        return self._keep(name, member)

    def get(self, name: str) -> Any:
        """The member of that name, from memory if it is in use."""
        member = self._unsaved_members.get(name, self._alive.get(name))
        if member is None:
            with (self.path / Path(name).name).open("rb") as source:
                member = read_member(name, source)
            self._keep(name, member)
        return member

    def log(self, event: dict[str, Any]) -> None:
        """Add an event to the journal at the next `save`."""
        self._unsaved_lines.append(json.dumps(event).encode() + b"\n")

    def card(self) -> dict[str, Any]:
        """The card as it is on disk."""
        self._saved_card = read_json(self.path / CARD)
        return self._saved_card

    def events(self) -> list[dict[str, Any]]:
        """The journal as it is on disk."""
        whole, end, _ = (self.path / JOURNAL).read_bytes().rpartition(b"\n")
        self._journal_size = len(whole + end)
        return [json.loads(line) for line in whole.splitlines()]

    def changed_elsewhere(self) -> bool:
        """Whether another offermap has added to the journal since this one read it."""
        if not self.is_saved:
            return False
        try:
            with (self.path / JOURNAL).open("rb") as journal:
                journal.seek(self._journal_size)
                return b"\n" in journal.read()
        except OSError:
            return False

    def save(self, card: dict[str, Any]) -> None:
        """Put all that waits on disk. After an OSError it still waits, and saving can be tried again."""
        if self._journal_size and not (self.path / JOURNAL).exists():
            raise FileNotFoundError(errno.ENOENT, "Its folder has been removed")
        if card != self._saved_card:
            replace_file(self.path / CARD, card)
            self._saved_card = card
        if self.is_saved:
            return
        for name, member in list(self._unsaved_members.items()):
            with _durably(self.path / name, "wb") as sink:
                write_member(member, sink)
            del self._unsaved_members[name]
        _sync_folder(self.path)
        lines = b"".join(self._unsaved_lines)
        with _durably(self.path / JOURNAL, "ab") as journal:
            journal.truncate(self._journal_size)  # drops a line that a crash left unfinished
            journal.write(lines)
        if not self._journal_size:
            _sync_folder(self.path)
            _sync_folder(self.path.parent)
        self._journal_size += len(lines)
        self._unsaved_lines = []

    def _keep(self, name: str, member: Member) -> str:
        if not isinstance(member, dict):
            self._alive[name] = member
        return name


def make_private_folder(path: Path) -> None:
    """Make it, and any folder above it that is missing, for this user alone."""
    if not path.parent.exists():
        make_private_folder(path.parent)
    path.mkdir(PRIVATE_FOLDER, exist_ok=True)


def replace_file(path: Path, value: Member) -> None:
    """Write a file, or replace it, in one step."""
    make_private_folder(path.parent)
    temporary = path.with_name(f".{secrets.token_hex(6)}.tmp")
    try:
        with _durably(temporary, "wb") as sink:
            write_member(value, sink)
        temporary.replace(path)
    finally:
        temporary.unlink(missing_ok=True)


def read_json(path: Path) -> dict[str, Any]:
    """A JSON file's content, or nothing if it cannot be read."""
    try:
        return json.loads(path.read_bytes())
    except (OSError, ValueError):
        return {}


@contextmanager
def _durably(path: Path, mode: str) -> Iterator[IO[bytes]]:
    with open(path, mode, opener=lambda name, flags: os.open(name, flags, PRIVATE_FILE)) as sink:
        yield sink
        sink.flush()
        os.fsync(sink.fileno())


def _sync_folder(path: Path) -> None:
    """A new file outlives a power cut only once its folder is synced. Windows has no such step."""
    if os.name == "posix":
        descriptor = os.open(path, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
