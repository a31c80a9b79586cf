"""Keep an analysis as one file, and open it again. docs/saved-analyses.md describes the format."""

import io
import json
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, BinaryIO
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

import pyarrow as pa

from ..analysis import Analysis, remember_corpus
from ..assignment import Assigner, model_of
from ..errors import OffermapError
from ..offers import Upload, atomic, check_output
from ..offers.limits import check_unpacked_size
from ..offers.source import MANIFEST, open_bytes
from .packing import Packer, unpack

SUFFIX = ".offermap"
VERSION = 1
DAMAGE = (BadZipFile, zlib.error, pa.ArrowException, EOFError, LookupError, ValueError, TypeError, AttributeError)


def save_analysis(analysis: Analysis, path: str | Path) -> None:
    check_output(path, suffixes=())
    with atomic(path) as temporary, temporary.open("wb") as sink:
        _write(analysis, sink)


def analysis_bytes(analysis: Analysis) -> bytes:
    sink = io.BytesIO()
    _write(analysis, sink)
    return sink.getvalue()


def open_analysis(source: str | Path | Upload) -> Analysis:
    with _opened(source) as (archive, manifest):
        analysis = remember_corpus(unpack(archive, manifest["analysis"], Analysis))
        analysis.table()  # parts that do not fit together fail here, rather than on some page
        return analysis


def open_model(source: str | Path | Upload) -> Assigner:
    """Only what places new offers, so the saved offers are not loaded."""
    with _opened(source) as (archive, manifest):
        return unpack(archive, manifest["model"], Assigner)


def is_saved_analysis(source: str | Path | Upload) -> bool:
    """By its suffix, which a damaged one still has, or by its content, since it may be saved under any name."""
    file = source if isinstance(source, Upload) else Path(source)
    if file.name.lower().endswith(SUFFIX):
        return True
    if isinstance(file, Path) and not file.is_file():
        return False
    try:
        with open_bytes(file) as stream, ZipFile(stream) as archive:
            return MANIFEST in archive.namelist()
    except (BadZipFile, OSError):
        return False


def _write(analysis: Analysis, sink: BinaryIO) -> None:
    with ZipFile(sink, "w", ZIP_DEFLATED, compresslevel=1) as archive:
        packer = Packer(archive)
        manifest = {"version": VERSION, "model": packer.pack(model_of(analysis)), "analysis": packer.pack(analysis)}
        with archive.open(MANIFEST, "w") as member:
            member.write(json.dumps(manifest).encode())


@contextmanager
def _opened(source: str | Path | Upload) -> Iterator[tuple[ZipFile, dict[str, Any]]]:
    file = source if isinstance(source, Upload) else Path(source)
    try:
        with open_bytes(file) as stream, ZipFile(stream) as archive:
            check_unpacked_size(archive)
            manifest = json.loads(archive.read(MANIFEST))
            if manifest["version"] > VERSION:
                raise OffermapError(f"“{file.name}” was saved by a newer offermap. Upgrade offermap to open it.")
            yield archive, manifest
    except OSError as error:
        raise OffermapError(f"Cannot open “{file.name}”: {error.strerror or error}. Check its path.") from error
    except (*DAMAGE, RuntimeError, MemoryError) as error:
        raise OffermapError(
            f"“{file.name}” is not a saved analysis, or is damaged. Use a file from `offermap cluster --save` or from "
            "the dashboard."
        ) from error
