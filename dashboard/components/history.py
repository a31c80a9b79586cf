"""The project's changes, any of which can be gone back to."""

from datetime import datetime
from functools import partial

import pandas as pd
import streamlit as st

from offermap.core.analysis import Analysis
from offermap.core.phrasing import counted
from offermap.dashboard.components.actions import once_button
from offermap.dashboard.session import state

TIME_FORMAT = "%d %b %Y, %H:%M"


def show_history(analysis: Analysis) -> None:
    history = state.project().steps()
    steps, done = history.done + history.undone, len(history.done)
    undone = f", and {len(history.undone):,} undone" if history.undone else ""
    st.markdown(f"**{counted(done - 1, 'change')} since the file was opened{undone}.** Tick one to go back to it.")
    table = pd.DataFrame(
        {
            "Change": [step.sentence for step in steps],
            "When": [datetime.fromisoformat(step.time).astimezone().strftime(TIME_FORMAT) for step in steps],
            "State": [""] * (done - 1) + ["You are here"] + ["Undone"] * len(history.undone),
        }
    )[::-1]
    event = st.dataframe(
        table, hide_index=True, on_select="rerun", selection_mode="single-row", key=f"history_{state.version()}"
    )
    for row in event["selection"]["rows"]:
        if moves := table.index[row] + 1 - done:
            label = f"{'Undo' if moves < 0 else 'Redo'} {counted(abs(moves), 'change')}"
            once_button(label, partial(state.go, int(moves), state.drawn()), "go_to_step", type="primary")
