"""What the pages about labels share."""

from collections.abc import Callable
from typing import Any, TypeVar

import streamlit as st

from offermap.core.analysis import Analysis
from offermap.core.errors import OffermapError
from offermap.dashboard.components.markdown import escape_markdown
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


def ask_for_labels(reason: object) -> None:
    st.info(escape_markdown(reason))
    st.page_link("views/data.py", label="Choose the column that holds the labels", icon=":material/database:")
