"""Slow results kept in a project's folder, so that it reopens on its map at once. Any of them can be thrown away."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

import numpy as np

from ... import __version__
from ..analysis import Analysis
from ..cache import if_ready, remember
from ..describe.neighbourhood import neighbourhood
from .folder import replace_file

# Each `@derived` function that gives an array, with the sections that it depends on.
KEPT: dict[Callable[[Analysis], np.ndarray], tuple[str, ...]] = {neighbourhood: ("corpus", "points", "settings")}


def keep_results(analysis: Analysis, sections: Mapping[str, str], folder: Path) -> None:
    """Write those that are known, in place of the ones that were kept before."""
    for function in KEPT:
        file, result = _file(function, sections, folder), if_ready(function, analysis)
        with suppress(OSError):
            if result is not None and not file.exists():
                for older in folder.glob(f"kept-{function.__name__}-*"):
                    older.unlink()
                replace_file(file, result)


def recall_results(analysis: Analysis, sections: Mapping[str, str], folder: Path) -> None:
    """Put those that still hold in the analysis's cache."""
    for function in KEPT:
        with suppress(OSError, ValueError, EOFError):
            remember(function, analysis, np.load(_file(function, sections, folder), allow_pickle=False))


def _file(function: Callable[[Analysis], np.ndarray], sections: Mapping[str, str], folder: Path) -> Path:
    inputs = " ".join([__version__, *(sections[name] for name in KEPT[function])])
    return folder / f"kept-{function.__name__}-{sha256(inputs.encode()).hexdigest()[:16]}.npy"
