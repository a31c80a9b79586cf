"""Which columns play which role, and how the file was decoded."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import streamlit as st

from offermap.core.analysis import Analysis
from offermap.core.offers import Offers, Upload
from offermap.core.offers.columns import PLURAL_ROLES
from offermap.dashboard.components.files import file_drop
from offermap.dashboard.components.markdown import escape_markdown
from offermap.dashboard.components.widgets import bind_widget
from offermap.dashboard.session import state

NO_COLUMN = ""  # an option of its own: a list that can be left empty is emptied by the Escape key
ROLES = {  # a row of lists under each heading, with each role's name and help
    "What the clusters are made from, and compared with": {
        "title": ("Title", "The job's name."),
        "description": ("Description", "What the job is. It is read with the title."),
        "label": ("Label", "The category that a recruiter gave. It never shapes the clusters."),
    },
    "Other text": {
        "profile": ("Profile", "The skills asked for. Search reads it, and it stands in for a blank description."),
        "company_description": ("Company description", "About the employer. Search reads it."),
        "company": ("Company", "The employer's name."),
    },
    "Where, and for how much": {
        "place": ("Place", "Where the job is."),
        "pay": ("Pay", "The salary: one column, or its minimum, maximum, period and currency."),
    },
    "When, and how many": {
        "date": ("Date", "When the offer was posted."),
        "positions": ("Positions", "How many people are wanted."),
        "id": ("Id", "Rows with one id are one job."),
    },
}
ENCODINGS = {
    "utf-8": "Unicode (UTF-8)",
    "cp1252": "Western European (Windows-1252)",
    "mac-roman": "Western European (Mac)",
    "cp850": "Western European (DOS)",
    "cp1250": "Central European (Windows-1250)",
    "cp1251": "Cyrillic (Windows-1251)",
    "cp1253": "Greek (Windows-1253)",
    "cp1254": "Turkish (Windows-1254)",
    "gb18030": "Chinese (GBK)",
    "cp932": "Japanese (Shift JIS)",
}
PREVIEW_ROWS, PREVIEW_COLUMNS = 8, 100


def show_columns(analysis: Analysis) -> None:
    """A list for each role, the file's first rows, and its encoding."""
    offers = analysis.offers
    st.caption("Each column's role was found from its name and content. Change any that is wrong.")
    for heading, roles in ROLES.items():
        st.markdown(f"**{heading}**")
        for place, (role, (name, explanation)) in zip(st.columns(len(roles)), roles.items(), strict=True):
            with place:
                _show_role(offers, role, name, explanation)
    st.markdown("**The file's first rows**")
    first = offers.take(np.arange(min(PREVIEW_ROWS, len(offers))))
    cells = {name: first.text(name).to_pylist() for name in offers.table.columns[:PREVIEW_COLUMNS]}
    st.dataframe(cells, hide_index=True, column_config=dict.fromkeys(cells, st.column_config.Column(width="medium")))
    if offers.encoding:
        _show_encoding(offers.encoding)


def _column_list(label: str, names: Sequence[str], **options: Any) -> str:
    return st.selectbox(label, [NO_COLUMN, *names], format_func=lambda name: name or "None", **options)


def _show_role(offers: Offers, role: str, name: str, explanation: str) -> None:
    main, *further = offers.columns.of(role) or [NO_COLUMN]
    names = list(offers.table.columns)
    choose_main = bind_widget(f"role_{role}", main, lambda column: state.choose_columns(**{role: column or None}))
    _column_list(name, names, help=explanation, **choose_main)
    if main and role in PLURAL_ROLES:
        st.multiselect(
            f"More columns for the {name.lower()}",
            [other for other in names if other != main],
            placeholder="Add a column",
            label_visibility="collapsed",
            **bind_widget(f"more_{role}", further, lambda columns: state.choose_columns(**{role: [main, *columns]})),
        )


def _show_encoding(used: str) -> None:
    name = "plain text, with no accents (ASCII)" if used == "ascii" else ENCODINGS.get(used.removesuffix("-sig"), used)
    st.caption(f"The file was read as {escape_markdown(name)}.")
    with st.expander("Do accents look wrong?"):
        chosen = st.selectbox("Read it as", list(ENCODINGS), format_func=ENCODINGS.__getitem__, key="encoding")
        file_drop("Then drop the file again", "recoded", partial(state.open_files, encoding=chosen))


def ask_for_text_columns(files: Sequence[Path | Upload], names: Sequence[str]) -> None:
    """A place to choose the title and the description of files in which neither was found."""

    def reopen() -> None:
        state.open_files(files, **{role: st.session_state[f"unread_{role}"] for role in roles})

    roles = ("title", "description")
    with st.form("unread"), st.container(horizontal=True, vertical_alignment="bottom"):
        for role in roles:
            _column_list(role.title(), names, key=f"unread_{role}")
        st.form_submit_button("Open the file", type="primary", on_click=reopen)
