"""The control that moves some offers to another cluster."""

import numpy as np
import streamlit as st

from offermap.core import editing
from offermap.core.analysis import Analysis
from offermap.dashboard.components.widgets import fingerprint
from offermap.dashboard.session import state


def move_control(analysis: Analysis, rows: np.ndarray, key: str) -> None:
    """A button that opens a small form. It can stand in a fragment."""
    rows = rows[analysis.placed[rows]]
    if not len(rows):
        return
    # The key ties the form to the offers and the version that the user sees.
    turn = f"{key}_{state.version()}_{fingerprint(rows.tobytes().hex())}"
    what = "this offer" if len(rows) == 1 else "these offers"
    with st.popover(f"Move {what}", icon=":material/drive_file_move:", key=f"moving_{turn}"):
        with st.form(f"move_{turn}", border=False):
            existing = st.selectbox("To the cluster", analysis.names.values(), None, key=f"to_{turn}", width=340)
            new = st.text_input("Or to a new one, called", max_chars=editing.MAX_NAME_LENGTH, key=f"new_{turn}")
            st.caption("Reposts move too. New offers are placed as before.")
            is_asked = st.form_submit_button("Move", key=f"move_{key}", type="primary")
        if is_asked and not (new.strip() or existing):
            st.error("Choose a cluster, or name a new one.")
        elif is_asked:
            state.act(editing.move_offers, rows, new.strip() or existing)
            st.rerun()
