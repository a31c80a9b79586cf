"""The projects that this browser may see: open, rename and delete them."""

from collections.abc import Callable
from typing import Any

import streamlit as st

from offermap.core.analysis import Analysis
from offermap.core.errors import OffermapError
from offermap.core.phrasing import counted
from offermap.core.project.home import Listing
from offermap.dashboard.components.actions import once_button
from offermap.dashboard.components.history import TIME_FORMAT
from offermap.dashboard.components.markdown import escape_markdown
from offermap.dashboard.components.widgets import fingerprint
from offermap.dashboard.session import state
from offermap.dashboard.session.registry import registry

LISTED = 20  # the most recent; the others are a click away
LONGEST_NAME = 80


def show_projects(analysis: Analysis) -> None:
    if not state.workspace().sample:
        state.project().save()  # waits for the first write, so that the project on show is listed
    home = registry().home
    projects = registry().projects(state.tab().browser)
    if not projects:
        st.markdown("**You have no project yet.** Open a file of offers in the sidebar, and it becomes one.")
        return
    size = _readable_size(sum(listing.size for listing in projects))
    st.markdown(f"**You have {counted(len(projects), 'project')}, in {size}.**")
    st.caption(
        f"Projects are kept in {escape_markdown(home.path)}. "
        "A browser lists those that it made, or whose address it was given. "
        "The link that offermap prints when it starts lists them all."
    )
    everything = len(projects) > LISTED and st.toggle("List the older ones too")
    for listing in projects if everything else projects[:LISTED]:
        with st.container(border=True, horizontal=True, vertical_alignment="center"):
            _show_project(listing)


def _show_project(listing: Listing) -> None:
    name, is_open = escape_markdown(listing.name), listing.id == state.project().id
    size = _readable_size(listing.size) if listing.size else "not saved"
    facts = (counted(listing.offers, "offer"), size, listing.changed.strftime(TIME_FORMAT))
    st.markdown(f"**{name}**  \n:gray[{' · '.join(facts)}]", width="stretch")
    key = fingerprint(listing.id + listing.name)
    once_button(
        "On show" if is_open else "Open", lambda: state.open_address(listing.id), f"open_{key}", disabled=is_open
    )
    with st.popover("Rename", key=f"renaming_{key}"), st.form(f"rename_{key}", border=False):
        st.text_input("New name", listing.name, LONGEST_NAME, f"project_name_{key}", width=340)
        st.form_submit_button("Rename the project", type="primary", on_click=_rename, args=(listing.id, key))
    with st.popover("Delete", key=f"deleting_{key}"):
        st.markdown(f"Delete **{name}**, with all its edits, for good? Your own file stays where it is.")
        once_button("Delete the project", lambda: _try(registry().delete, listing.id), f"delete_{key}", type="primary")


def _rename(project: str, key: str) -> None:
    if name := " ".join(st.session_state[f"project_name_{key}"].split()):
        _try(registry().rename, project, name)


def _try(change: Callable[..., None], *arguments: Any) -> None:
    try:
        change(*arguments)
    except OffermapError as error:
        state.tab().problem = str(error)


def _readable_size(size: int) -> str:
    return f"{size / 1e9:.1f} GB" if size >= 1e9 else f"{max(size / 1e6, 0.1):,.1f} MB"
