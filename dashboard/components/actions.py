"""Buttons that change the project. Each acts on the version that it was drawn for, or not at all."""

from collections.abc import Callable
from functools import partial
from typing import Any

import streamlit as st

from offermap.core.project.calls import Call, Change
from offermap.dashboard.components.markdown import escape_markdown
from offermap.dashboard.session import state

KEY_PREFIX = "action_"  # by which the browser knows the buttons that ignore a double click's second half


def action_button(label: str, change: Change, *arguments: Any, key: str, **options: Any) -> None:
    """A button that performs `change(analysis, *arguments)`. `options` are those of `st.button`."""
    once_button(label, partial(state.perform, Call.of(change, *arguments), state.drawn()), key, **options)


def once_button(label: str, on_click: Callable[[], Any], key: str, **options: Any) -> None:
    """After a change it is a new button, so a click on the old one cannot reach what has taken its place."""
    st.button(label, key=f"{KEY_PREFIX}{key}@{state.version()}", on_click=on_click, **options)


def show_undo() -> None:
    """Undo and Redo, the last change, and whether it is saved."""
    project, drawn = state.project(), state.drawn()
    history = project.history
    with st.container(horizontal=True, gap="small"):
        for label, steps, possible in (("Undo", -1, project.undoable), ("Redo", 1, history.undone)):
            icon = f":material/{label.lower()}:"
            once_button(
                label, partial(state.go, steps, drawn), label.lower(), icon=icon, disabled=not possible, width="stretch"
            )
    if history.can_undo:
        st.caption(f"{'Saved' if project.is_saved else 'Not saved'}: {escape_markdown(history.done[-1].sentence)}")
    elif state.workspace().sample:
        st.caption("Your first change makes a project, which saves itself.")
    else:
        st.caption("Not saved." if project.save_error else "Each change is saved as you make it.")
