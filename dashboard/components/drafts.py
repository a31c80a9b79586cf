"""A table whose edits wait, over other pages too, until they are applied together."""

from collections.abc import Callable, Sequence
from itertools import compress
from typing import Any

import pandas as pd
import streamlit as st

from offermap.core.phrasing import counted
from offermap.dashboard.components.actions import KEY_PREFIX
from offermap.dashboard.components.widgets import fingerprint
from offermap.dashboard.session import state


def edit_in_table(
    table: pd.DataFrame,
    editable: Sequence[str],
    key: str,
    apply: Callable[[pd.DataFrame], bool],
    style: Callable[[pd.DataFrame], Any] = lambda table: table,
    **options: Any,
) -> None:
    """Draw the table under its Apply button, which calls `apply` with the edited table and is told if that worked.

    The table's index says what each line is: an edit that waits is dropped once its line has gone or has changed.
    `options` are those of `st.data_editor`.
    """
    columns = list(editable)
    lines = [repr(line) for line in table[columns].itertuples()]
    waiting = st.session_state.setdefault(f"{key}_waiting_{state.project().id}", {})
    editor = f"{key}_table_{state.version()}_{fingerprint(repr(lines))}"
    if editor not in st.session_state:  # it starts afresh, and must then be given the same cells at each run
        st.session_state[f"{key}_start"] = [waiting.get(line) for line in lines]
    start = table.copy()
    for place, cells in enumerate(st.session_state[f"{key}_start"]):
        if cells:
            start.iloc[place, start.columns.get_indexer(columns)] = cells

    buttons = st.container(horizontal=True, vertical_alignment="center")
    fixed = [name for name in table.columns if name not in columns]
    edited = st.data_editor(style(start), hide_index=True, disabled=fixed, placeholder="", key=editor, **options)
    is_changed = (edited[columns].fillna("") != table[columns].fillna("")).any(axis=1).to_numpy()
    waiting.clear()
    waiting.update(compress(zip(lines, edited[columns].to_numpy().tolist(), strict=True), is_changed))
    with buttons:
        is_asked = st.button("Apply the changes", key=f"{KEY_PREFIX}apply_{key}@{state.version()}", type="primary")
        if waiting:
            st.markdown(f":orange[Not applied yet: {counted(len(waiting), 'line')}.]")
    if is_asked and waiting and apply(edited):
        waiting.clear()
