"""The user's folder of projects, and which browsers may see which of them."""

import os
import re
import secrets
import shutil
import tempfile
import time
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from hashlib import sha256
from pathlib import Path
from typing import Any

from platformdirs import user_data_path

from ..errors import OffermapError
from .folder import CARD, JOURNAL, make_private_folder, read_json, replace_file

HOME_VARIABLE = "OFFERMAP_HOME"
SECRET_BYTES = 16  # a project's id is also its link, so it must be beyond guessing
ABANDONED_AFTER = 24 * 3600  # seconds; before that, another offermap may still be writing
_SECRET = re.compile(f"[0-9a-f]{{{2 * SECRET_BYTES}}}")


@dataclass(frozen=True)
class Listing:
    """A project as a list shows it."""

    id: str
    name: str
    offers: int
    changed: datetime
    size: int  # bytes on disk; 0 for a project that could not be saved


class Home:
    """A folder that only this user can read. Where it cannot be written, what it should hold is kept in memory."""

    def __init__(self, path: Path | None = None) -> None:
        chosen = path or os.environ.get(HOME_VARIABLE) or user_data_path("offermap", appauthor=False)
        self.path = Path(chosen).expanduser().absolute()
        self._unsaved: dict[Path, dict[str, Any]] = {}

    def folder_of(self, project: str) -> Path:
        """Where a project is kept. Anything but an id is refused, so that no link leads out of the home."""
        if not is_secret(project):
            raise OffermapError("That is not the address of a project.")
        return self.path / "projects" / project

    def holds(self, project: str) -> bool:
        """Whether that project's first write was finished."""
        try:
            with (self.folder_of(project) / JOURNAL).open("rb") as journal:
                return journal.readline().endswith(b"\n")
        except (OSError, OffermapError):
            return False

    def write_error(self) -> str | None:
        """Why no project could be saved here, if that is so."""
        try:
            make_private_folder(self.path / "projects")
            with tempfile.TemporaryFile(dir=self.path / "projects", buffering=0) as probe:
                probe.write(b"0")
        except OSError as error:
            return error.strerror or str(error)
        return None

    def owner_key(self) -> str:
        """The secret in the link that shows all of this user's projects."""
        file = self.path / "access" / "owner.json"
        if "key" not in self._read(file):
            self._write(file, {"key": new_secret()})
        return self._read(file)["key"]

    def admit(self, browser: str, key: str) -> bool:
        """Let a browser see every project, if it has the owner's key."""
        admitted = secrets.compare_digest(key.encode(), self.owner_key().encode())
        if admitted:
            file = self._access_file(browser)
            self._write(file, self._read(file) | {"owner": True})
        return admitted

    def grant(self, browser: str, project: str) -> None:
        """Let a browser see a project, which it made or was given the link to."""
        file = self._access_file(browser)
        access = self._read(file)
        if project not in access.get("projects", []):
            self._write(file, access | {"projects": [*access.get("projects", []), project]})

    def may_see(self, browser: str, project: str) -> bool:
        """Whether a browser was admitted as the owner's, or granted that project."""
        access = self._read(self._access_file(browser))
        return access.get("owner", False) or project in access.get("projects", [])

    def projects(self, browser: str) -> list[Listing]:
        """The projects on disk that a browser may see, the last changed first."""
        listed = []
        for folder in (self.path / "projects").glob("*"):
            if self.may_see(browser, folder.name) and self.holds(folder.name):
                with suppress(OSError):  # it is being deleted
                    listed.append(self._listing(folder.name))
        return sorted(listed, key=lambda listing: listing.changed, reverse=True)

    def rename(self, project: str, name: str) -> None:
        """Rename a project that is not open."""
        card = self.folder_of(project) / CARD
        try:
            replace_file(card, read_json(card) | {"name": name})
        except OSError as error:
            raise OffermapError(f"The project cannot be renamed: {error.strerror}.") from error

    def delete(self, project: str) -> None:
        """Remove a project from the disk, for good."""
        folder = self.folder_of(project)
        try:
            (folder / JOURNAL).unlink(missing_ok=True)  # first, so that no half of a project is ever listed
            if folder.exists():
                shutil.rmtree(folder)
        except OSError as error:
            raise OffermapError(f"The folder {folder} cannot be deleted: {error.strerror}.") from error

    def sweep(self) -> None:
        """Remove what is left of projects whose first write was cut. They hold no edit, and no list shows them."""
        with suppress(OSError):
            for folder in (self.path / "projects").iterdir():
                is_old = time.time() - folder.stat().st_mtime > ABANDONED_AFTER
                if is_secret(folder.name) and is_old and JOURNAL not in (file.name for file in folder.iterdir()):
                    shutil.rmtree(folder)

    def _listing(self, project: str) -> Listing:
        folder = self.folder_of(project)
        card = read_json(folder / CARD)
        changed = datetime.fromtimestamp((folder / JOURNAL).stat().st_mtime).astimezone()
        size = sum(file.stat().st_size for file in os.scandir(folder) if not file.name.startswith("."))
        return Listing(project, card.get("name", "Untitled"), card.get("offers", 0), changed, size)

    def _access_file(self, browser: str) -> Path:
        return self.path / "access" / f"{sha256(browser.encode()).hexdigest()}.json"

    def _read(self, file: Path) -> dict[str, Any]:
        return self._unsaved.get(file) or read_json(file)

    def _write(self, file: Path, value: dict[str, Any]) -> None:
        try:
            replace_file(file, value)
            self._unsaved.pop(file, None)
        except OSError:
            self._unsaved[file] = value


def new_secret() -> str:
    """An id for a project or a browser."""
    return secrets.token_hex(SECRET_BYTES)


def is_secret(text: object) -> bool:
    """Whether it has the form of a project's id, or a browser's."""
    return isinstance(text, str) and bool(_SECRET.fullmatch(text))
