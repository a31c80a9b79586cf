"""From files to an analysis: the samples, a file of offers, or a saved analysis."""

import os
from collections.abc import Sequence
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Any

from offermap.core.analysis import Analysis
from offermap.core.errors import OffermapError
from offermap.core.fitting import analyse
from offermap.core.offers import Upload, read_offers
from offermap.core.progress import Progress, silent
from offermap.core.project.recognition import is_saved_analysis
from offermap.core.project.storage import open_analysis
from offermap.core.settings import Settings

FIRST_FILE = "OFFERMAP_FILE"  # the environment variable that names the file to start on
SAMPLE_FOLDER = Path(__file__).resolve().parents[2] / "sample_data"
FIRST = "first"  # the address of what a newcomer starts on: that file, or else the English sample
SAMPLES = {  # by address, which is the file's name too
    "offers_en": "English offers",
    "offers_fr": "French offers",
    "feedback_en": "Candidates' feedback",
}
SAMPLE_ROLES = {"feedback_en": {"label": "opinion"}}


def open_files(
    files: Sequence[Path | Upload], settings: Settings | None = None, progress: Progress = silent, **reading: Any
) -> Analysis:
    """A saved analysis as it was kept, or the offers of all the files, read with the options in `reading`."""
    progress("Opening the file", 0.0)
    if not any(map(is_saved_analysis, files)):
        return analyse(read_offers(files, **reading), settings, progress=progress)
    if len(files) > 1:
        raise OffermapError("A saved analysis cannot be joined to other files. Open it on its own.")
    return open_analysis(files[0])


@cache
def sample_analysis(address: str) -> Analysis:
    """A sample, or what a newcomer starts on. An analysis never changes, so visitors can share it."""
    if address != FIRST:
        return analyse(read_offers(SAMPLE_FOLDER / f"{address}.csv", **SAMPLE_ROLES.get(address, {})))
    file = os.environ.get(FIRST_FILE)
    return open_files([Path(file)]) if file else sample_analysis("offers_en")


@cache
def first_file_stamp() -> str:
    """Tells the file that the server started on from any other, and from an older copy; "" if there is none."""
    if not os.environ.get(FIRST_FILE):
        return ""
    file = Path(os.environ[FIRST_FILE]).resolve()
    return sha256(os.fsencode(f"{file} {file.stat().st_mtime}")).hexdigest()[:12]
