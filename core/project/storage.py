"""Keep an analysis as one file, and open it again. docs/saved-analyses.md describes the format."""

import io
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, BinaryIO
from zipfile import ZipFile

from ... import __version__
from ..analysis import Analysis
from ..assignment import Assigner, known_model, model_of
from ..errors import OffermapError
from ..offers import TABLE_SUFFIXES, Upload, atomic, check_output
from ..offers.source import MANIFEST, open_bytes
from .archive import Archive
from .damage import INCONSISTENT, check_version, reading
from .members import decode, encode
from .reflection import as_data, from_data
from .schema import VERSION, read_sections, write_sections
from .version1 import read_version_1


def save_analysis(analysis: Analysis, path: str | Path) -> None:
    """Keep the offers, the clusters and the user's work in one file. Nothing is trained for it."""
    check_output(path, suffixes=())
    if Path(path).suffix.lower() in TABLE_SUFFIXES:
        raise OffermapError(f"“{Path(path).name}” names a table, not a saved analysis. End the name with .offermap.")
    with atomic(path) as temporary, temporary.open("wb") as sink:
        _write(analysis, sink)


def analysis_bytes(analysis: Analysis) -> bytes:
    """The file that `save_analysis` would write."""
    sink = io.BytesIO()
    _write(analysis, sink)
    return sink.getvalue()


def open_analysis(source: str | Path | Upload) -> Analysis:
    """Open a `.offermap` file, saved by this or any earlier version."""
    with _opened(source) as (archive, manifest):
        return _analysis(archive, manifest)


def open_model(source: str | Path | Upload) -> Assigner:
    """What places new offers in the clusters of a `.offermap` file.

    If this version of offermap saved a model in it, the offers are not loaded. If not, it is made from them.
    """
    with _opened(source) as (archive, manifest):
        if manifest.get("model") and manifest.get("offermap") == __version__:
            with suppress(*INCONSISTENT):
                return from_data(decode(archive.get(manifest["model"]), archive), Assigner)
        analysis = _analysis(archive, manifest)
    return model_of(analysis)


def _write(analysis: Analysis, sink: BinaryIO) -> None:
    with ZipFile(sink, "w", compresslevel=1) as file:
        archive = Archive(file)
        manifest = {"version": VERSION, "offermap": __version__, "sections": write_sections(analysis, archive)}
        if model := known_model(analysis):
            manifest["model"] = archive.put(encode(as_data(model), archive))
        archive.seal(manifest)


def _analysis(archive: Archive, manifest: dict[str, Any]) -> Analysis:
    if manifest["version"] == 1:
        return read_version_1(manifest, archive)
    return read_sections(manifest["sections"], archive)


@contextmanager
def _opened(source: str | Path | Upload) -> Iterator[tuple[Archive, dict[str, Any]]]:
    file = source if isinstance(source, Upload) else Path(source)
    damaged = (
        f"“{file.name}” is not a saved analysis, or is damaged. Use a file from `offermap cluster --save` or from "
        "the dashboard."
    )
    with reading(file.name, damaged), open_bytes(file) as stream, ZipFile(stream) as zipped:
        archive = Archive(zipped)
        archive.check_size()
        manifest = archive.get(MANIFEST)
        check_version(file.name, manifest["version"])
        if manifest["version"] > 1:
            archive.check_seal(manifest)
        yield archive, manifest
