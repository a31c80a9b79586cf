"""What the pages about labels share: one cross-validation, which a reviewer's decisions leave alone."""

from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

import pandas as pd
import streamlit as st

from offermap.core.analysis import Analysis
from offermap.core.errors import OffermapError
from offermap.core.labels.classification import Classification, classify
from offermap.core.progress import Progress
from offermap.dashboard.charts.listing import headlines
from offermap.dashboard.components.reader import LISTED, pick_row
from offermap.dashboard.components.widgets import ask_for_labels, share_column, show_open_tab, table_download
from offermap.dashboard.session import state

T = TypeVar("T")

CASE_COLUMNS: dict[str, Any] = {
    "Offer": st.column_config.TextColumn(width=310),
    "group": st.column_config.NumberColumn("Reposts", width=70, help="Near-identical offers share a number."),
    "given": st.column_config.TextColumn("Given label", width=235),
    "suggested": st.column_config.TextColumn("Suggested label", width=235),
    "settled": st.column_config.TextColumn("Your decision", width=235),
    "doubt": share_column("Doubt", help="An estimate of the chance that the label is wrong."),
}


def learnt(name: str, analysis: Analysis, learn: Callable[[Progress], T]) -> T | None:
    """What is learnt from these offers, kept under `name`. If the labels are too few, say so instead."""
    try:
        with state.progress_bar() as progress:
            return analysis.cache.get(name, (analysis.offers, analysis.corpus), lambda: learn(progress))
    except OffermapError as error:
        ask_for_labels(error)
        return None


def classification(analysis: Analysis) -> Classification | None:
    learn = partial(classify, analysis.offers, analysis.settings, corpus=analysis.corpus)
    return learnt("classification", analysis, lambda progress: learn(progress=progress))


def pick(analysis: Analysis, cases: pd.DataFrame, key: str) -> int:
    """List offers, given by row, and return the one that was clicked, or else the first."""
    capped = f"The first {LISTED:,} of {len(cases):,}. " if len(cases) > LISTED else ""
    st.caption(f"{capped}Click an offer to bring it up.")
    rows = cases.index[:LISTED].to_numpy()
    row = pick_row(pd.DataFrame({"Offer": headlines(analysis, rows)}, rows).join(cases), rows, key, CASE_COLUMNS)
    return int(rows[0]) if row is None else row


def show_sections(
    key: str,
    sections: Mapping[str, Callable[[Analysis, Classification], None]],
    analysis: Analysis,
    found: Classification,
) -> None:
    """The tabs, and then the export."""
    show_open_tab(key, sections, analysis, found)
    st.divider()
    table_download(
        "Your file, with predicted labels, doubts and your decisions",
        lambda: found.table(analysis.decisions),
        f"{Path(analysis.offers.name).stem}-labels",
    )
