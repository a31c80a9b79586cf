"""What the pages about labels share."""

from collections.abc import Callable
from typing import Any, TypeVar

from offermap.core.analysis import Analysis
from offermap.core.errors import OffermapError
from offermap.dashboard.components.widgets import ask_for_labels, escape_markdown
from offermap.dashboard.session import state

T = TypeVar("T")


def learnt(learn: Callable[..., T], analysis: Analysis, *arguments: Any) -> T | None:
    """`learn(analysis, *arguments)`, under a progress bar. If the labels are too few, say so instead."""
    try:
        with state.progress_bar() as progress:
            return learn(analysis, *arguments, progress=progress)
    except OffermapError as error:
        ask_for_labels(error)
        return None


def quoted(name: object) -> str:
    """A label or a cluster's name, for a sentence in Markdown."""
    return f"“{escape_markdown(name)}”"
