"""Tell a saved analysis from a file of offers, without the slow imports that opening one takes."""

from pathlib import Path
from zipfile import BadZipFile, ZipFile

from ..offers import Upload
from ..offers.source import MANIFEST, open_bytes

SUFFIX = ".offermap"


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
