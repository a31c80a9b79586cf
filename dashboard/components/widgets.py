"""Tabs, and widgets whose values are kept elsewhere."""

from collections.abc import Callable, Container, Mapping
from hashlib import blake2b
from typing import Any

import streamlit as st

from offermap.dashboard.session import state

OPEN_TAB = "tab"  # in a page's address


def show_open_tab(key: str, sections: Mapping[str, Callable[..., None]], *arguments: Any) -> None:
    """Tabs, of which only the open one computes. A link can say which to open."""
    asked = st.query_params.get(OPEN_TAB)
    tabs = st.tabs(list(sections), default=asked if asked in sections else None, key=key, on_change="rerun")
    for tab, show in zip(tabs, sections.values(), strict=True):
        if tab.open:
            with tab:
                show(*arguments)


def bind_widget(name: str, value: Any, on_change: Callable[[Any], object]) -> dict[str, Any]:
    """The arguments that make a widget show `value`, whoever set it, and report what the user chooses instead."""
    key = f"setting_{name}"
    # Set on every run: a widget that the browser rebuilds with no value takes its default, and reports it as a choice.
    st.session_state[key] = value
    return {"key": key, "on_change": lambda: on_change(st.session_state[key])}


def remembered(name: str, default: Any, options: Container[Any] | None = None) -> dict[str, Any]:
    """The arguments that make a widget keep its choice with the project, across pages, reloads and restarts.

    The choice must be a number, a text or a list of them. One that is no longer among `options` gives way to `default`.
    """
    project = state.project()
    value = project.card["choices"].get(name, default)
    if options is not None and value not in options:
        value = default
    return bind_widget(
        name, value, lambda chosen: project.update_card(choices=project.card["choices"] | {name: chosen})
    )


def fingerprint(text: str) -> str:
    return blake2b(text.encode(), digest_size=8).hexdigest()
