"""What the pages' tables share."""

from collections.abc import Mapping
from functools import partial
from typing import Any, Literal

import numpy as np
import pandas as pd
import streamlit as st

from offermap.dashboard.components.widgets import fingerprint

LISTED = 1000  # rows in a list; more would slow the page, and nobody reads so far
VISIBLE_ROWS, ROW_HEIGHT = 8, 33

count_column = partial(st.column_config.NumberColumn, format="localized")
share_column = partial(st.column_config.ProgressColumn, format="%.2f", min_value=0, max_value=1, width=110)
percent_column = partial(share_column, format="%.0f%%", max_value=100)


def pick_row(table: pd.DataFrame, rows: np.ndarray, key: str, columns: Mapping[str, Any]) -> int | None:
    """Draw a table with a line for each of `rows`, and return the one that was clicked."""
    event = st.dataframe(
        table,
        hide_index=True,
        column_config=columns,
        row_height=ROW_HEIGHT,
        height=table_height(len(rows)),
        on_select="rerun",
        selection_mode="single-cell",
        key=f"{key}_{fingerprint(str(rows.tolist()))}",  # a selection must not outlive its list
    )
    return next((int(rows[place]) for place, _ in event["selection"]["cells"]), None)


def table_height(rows: int) -> int | Literal["content"]:
    return "content" if rows <= VISIBLE_ROWS else (VISIBLE_ROWS + 1) * ROW_HEIGHT + 2


def cap_notice(count: int, noun: str = "offers") -> str:
    """A sentence and a space, if a list of that many is cut short."""
    return f"The first {LISTED:,} of {count:,} {noun}. " if count > LISTED else ""
