"""What a page reads and changes.

`edit` and `refit` work from a callback or from a page's body; the page is then drawn again, with no `st.rerun`.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any, TypeVar

import streamlit as st

from offermap.core.analysis import Analysis, analyse
from offermap.core.errors import OffermapError
from offermap.core.progress import Progress
from offermap.dashboard.session.workspace import Workspace

T = TypeVar("T")


def workspace() -> Workspace:
    return st.session_state["workspace"]


def current() -> Analysis:
    return workspace().analysis


def edit(change: Callable[..., Analysis], *arguments: Any) -> None:
    """Adopt `change(analysis, *arguments)`, or say why not. It acts on the analysis as it is now, not as drawn."""
    try:
        workspace().update(change(current(), *arguments))
        workspace().problem = None
    except OffermapError as error:
        workspace().problem = str(error)


def refit(tuned_on_labels: bool = False, **changes: Any) -> None:
    """Ask for the analysis under other settings. It is there, or the reason why not, when the page is next drawn."""

    def change(old: Analysis, progress: Progress) -> Analysis:
        new = analyse(old.offers, old.settings, previous=old, progress=progress, **changes)
        still_tuned = old.tuned_on_labels and new.settings.space == old.settings.space
        return replace(new, tuned_on_labels=tuned_on_labels or still_tuned)

    workspace().submit(change)


def derived(name: str, depends_on: tuple[Any, ...], compute: Callable[[], T]) -> T:
    """`compute()`, remembered under `name` until `depends_on` changes.

    Plain values and settings are compared by equality; arrays, tables and stages of the analysis by identity.
    """
    return workspace().derived(name, depends_on, compute)


def grouping(analysis: Analysis) -> tuple[Any, ...]:
    """What the offers' clusters depend on, for `derived`. A renaming or a decision changes none of it."""
    return analysis.points, analysis.partition.rule, [edit for edit in analysis.partition.edits if edit.moves_offers]


@contextmanager
def progress_bar() -> Iterator[Progress]:
    """A bar that appears at the first step reported, and goes at the end."""
    place = st.empty()

    def progress(step: str, done: float) -> None:
        place.progress(min(max(float(done), 0.0), 1.0), f"{step}…")

    try:
        yield progress
    finally:
        place.empty()
