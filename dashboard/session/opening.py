"""From files to an analysis: the samples, a file of offers, or a saved analysis."""

import os
from collections.abc import Sequence
from functools import cache
from pathlib import Path

from offermap.core.analysis import Analysis, analyse
from offermap.core.errors import OffermapError
from offermap.core.offers import Upload, read_offers
from offermap.core.progress import Progress, silent
from offermap.core.project.storage import is_saved_analysis, open_analysis
from offermap.core.settings import Settings

FIRST_FILE = "OFFERMAP_FILE"  # the environment variable that names the file to start on
SAMPLE_FOLDER = Path(__file__).resolve().parents[2] / "sample_data"
SAMPLES = {
    "English offers": SAMPLE_FOLDER / "offers_en.csv",
    "French offers": SAMPLE_FOLDER / "offers_fr.csv",
    "Candidates' feedback": SAMPLE_FOLDER / "feedback_en.csv",
}


def open_files(
    files: Sequence[Path | Upload], settings: Settings | None = None, progress: Progress = silent
) -> Analysis:
    """A saved analysis as it was kept, or the offers of all the files analysed together."""
    progress("Opening the file", 0.0)
    if not any(map(is_saved_analysis, files)):
        return analyse(read_offers(files), settings, progress=progress)
    if len(files) > 1:
        raise OffermapError("A saved analysis cannot be joined to other files. Open it on its own.")
    return open_analysis(files[0])


@cache
def first_analysis() -> Analysis:
    """What every visitor starts on. An analysis never changes, so they can share it."""
    return open_files([Path(os.environ.get(FIRST_FILE) or SAMPLES["English offers"])])
