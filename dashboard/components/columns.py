"""Which column plays which role."""

from functools import partial

import streamlit as st

from offermap.core.analysis import Analysis
from offermap.dashboard.components.widgets import bind_widget
from offermap.dashboard.report.captions import title_of
from offermap.dashboard.session import state

NO_COLUMN = ""  # an option of its own: a list that can be left empty is emptied by the Escape key
ROLE_HELP = {
    "title": "The job's name.",
    "description": "What the job is. It is read with the title.",
    "label": "The category that a recruiter gave. It sets the usual number of clusters, and never shapes them.",
    "profile": "The skills asked for. Read only if chosen in the expert settings.",
    "company_description": "About the employer. Read only if chosen in the expert settings.",
    "company": "The employer's name.",
    "date": "When the offer was posted.",
}


def choose_column(role: str, column: str) -> None:
    state.choose_columns(**{role: column or None})


def show_columns(analysis: Analysis) -> None:
    st.caption("Each column's role was found from its name and content. Change any that is wrong.")
    offers, places = analysis.offers, st.columns(3) + st.columns(4)
    for place, (role, explanation) in zip(places, ROLE_HELP.items(), strict=True):
        place.selectbox(
            title_of(role),
            [NO_COLUMN, *offers.table.columns],
            format_func=lambda name: name or "None",
            help=explanation,
            **bind_widget(f"role_{role}", getattr(offers.columns, role) or NO_COLUMN, partial(choose_column, role)),
        )
    st.caption("The file's first rows:")
    first = {name: offers.text(name)[:8].to_pylist() for name in offers.table.columns[:100]}
    st.dataframe(first, hide_index=True, column_config=dict.fromkeys(first, st.column_config.Column(width="medium")))
