"""A list of jobs to tick."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
import streamlit as st

from offermap.core.analysis import Analysis
from offermap.core.project.calls import Call
from offermap.dashboard.charts.listing import headlines
from offermap.dashboard.components.actions import once_button
from offermap.dashboard.components.tables import LISTED, ROW_HEIGHT, cap_notice, share_column, table_height
from offermap.dashboard.components.widgets import fingerprint
from offermap.dashboard.session import state

COLUMNS: dict[str, Any] = {
    "job": st.column_config.TextColumn("Job", width=380),
    "given": st.column_config.TextColumn("Given label", width=200),
    "suggested": st.column_config.TextColumn("Suggested label", width=230),
    "settled": st.column_config.TextColumn("Your decision", width=200),
    "doubt": share_column("Doubt", help="An estimate of the chance that the given label is wrong."),
    "confidence": share_column("Confidence", help="The chance that your recruiters would choose this label."),
    "rows": st.column_config.NumberColumn("Rows", width=50, help="One decision covers a job and all its reposts."),
}


class TickList:
    """A table of jobs, by row, with a box to tick beside each, and buttons that act on the ticked ones."""

    def __init__(
        self, analysis: Analysis, cases: pd.DataFrame, ticked: Any = False, hidden: tuple[str, ...] = ()
    ) -> None:
        if notice := cap_notice(len(cases), "jobs"):
            st.caption(notice)
        self._cases = cases.head(LISTED)
        rows = self._cases.index.to_numpy()
        self._key = f"ticks_{state.version()}_{fingerprint(str(rows.tolist()))}"
        ticks = np.flatnonzero(np.broadcast_to(ticked, len(cases))[:LISTED]).tolist()
        selection = st.dataframe(
            pd.DataFrame({"job": headlines(analysis, rows)}, rows).join(self._cases.drop(columns=list(hidden))),
            hide_index=True,
            column_config=COLUMNS,
            row_height=ROW_HEIGHT,
            height=table_height(len(rows)),
            placeholder="",
            on_select="rerun",
            selection_mode=["multi-row", "single-cell"],
            selection_default={"selection": {"rows": ticks}},
            key=self._key,
        )["selection"]
        self._ticks = selection["rows"]
        self.clicked = next((int(rows[place]) for place, _ in selection["cells"]), None)

    def button(self, label: str, key: str, call: Callable[[pd.DataFrame], Call], **options: Any) -> None:
        """`label` has {} for the number of ticks. They are read at the click, which may overtake the page."""

        def click(seen: state.Seen) -> None:
            ticks = st.session_state.get(self._key, {}).get("selection", {}).get("rows", self._ticks)
            if ticks:
                state.perform(call(self._cases.iloc[sorted(ticks)]), seen)

        text = label.format(f"{len(self._ticks):,}")
        once_button(text, partial(click, state.drawn()), key, disabled=not self._ticks, **options)
