"""What the pages about labels share: one cross-validation, which a reviewer's decisions leave alone."""

from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path
from typing import TypeVar

import streamlit as st

from offermap.core.analysis import Analysis, Progress
from offermap.core.errors import OffermapError
from offermap.core.labels.classification import Classification, classify
from offermap.dashboard import state
from offermap.dashboard.widgets import literal, table_download

T = TypeVar("T")

share_column = partial(st.column_config.ProgressColumn, format="%.2f", min_value=0, max_value=1, width=110)


def learnt(name: str, analysis: Analysis, learn: Callable[[Progress], T]) -> T | None:
    """What is learnt from these offers, kept under `name`. If the labels are too few, say so instead."""
    try:
        with state.progress_bar() as progress:
            return state.derived(name, (analysis.offers, analysis.corpus), lambda: learn(progress))
    except OffermapError as error:
        st.info(literal(error))
        st.page_link("views/offers.py", label="Choose the column that holds the labels", icon=":material/table_rows:")
        return None


def classification(analysis: Analysis) -> Classification | None:
    learn = partial(classify, analysis.offers, analysis.settings, corpus=analysis.corpus)
    return learnt("classification", analysis, lambda progress: learn(progress=progress))


def show_sections(
    key: str,
    sections: Mapping[str, Callable[[Analysis, Classification], None]],
    analysis: Analysis,
    found: Classification,
) -> None:
    """Tabs, of which only the open one computes, and then the export."""
    tabs = dict(zip(sections, st.tabs(list(sections), key=key, on_change="rerun"), strict=True))
    for name in filter(lambda name: tabs[name].open, sections):
        with tabs[name]:
            sections[name](analysis, found)
    st.divider()
    table_download(
        "Your file, with predicted labels, doubts and your decisions",
        lambda: found.table(analysis.decisions),
        f"{Path(analysis.offers.name).stem}-labels",
    )
