"""The file's offers by occupation, and the choice of a framework."""

from pathlib import Path
from typing import Any

import numpy as np
import streamlit as st

from offermap.core.analysis import Analysis
from offermap.core.describe.occupations import coded, commonest_occupations, occupation_table, use_framework
from offermap.core.jobs.coding import NO_OCCUPATION
from offermap.core.offers import Upload
from offermap.dashboard.components.actions import action_button
from offermap.dashboard.components.files import file_drop, table_download
from offermap.dashboard.components.markdown import escape_markdown
from offermap.dashboard.components.reader import show_offers
from offermap.dashboard.components.tables import count_column, pick_row
from offermap.dashboard.session import state


def show_occupations(analysis: Analysis) -> None:
    with st.spinner("Finding the occupations…"):
        coding = coded(analysis)
    scope, rows = analysis.scope, np.flatnonzero(analysis.in_scope)
    table = commonest_occupations(analysis, rows, len(coding.framework.occupations))
    st.markdown(
        f"**{table['size'].sum():,} of {scope.counted(analysis.weights.sum())} have a code in "
        f"{escape_markdown(coding.framework.name)}, under {len(table):,} occupations.** Click one to check its offers."
    )
    columns: dict[str, Any] = {
        "occupation": "Occupation",
        "family": "Family",
        "code": "Code",
        "size": count_column(scope.unit.capitalize()),
        "share": st.column_config.ProgressColumn(
            "Share", format="%.1f%%", max_value=100.0 * max([*table["share"], 0.01])
        ),
    }
    if (table["family"] == table["occupation"]).all():  # the framework has no families
        columns["family"] = None
    chosen = pick_row(table.assign(share=100 * table["share"]), table.index.to_numpy(), "occupations", columns)
    # Correcting an offer may reorder the table, which forgets its click.
    chosen = st.session_state["open_occupation"] = st.session_state.get("open_occupation") if chosen is None else chosen
    chosen = chosen if chosen in table.index else None
    offers = rows[coding.occupations[rows] == (NO_OCCUPATION if chosen is None else chosen)]
    if len(offers):
        heading = "With no code" if chosen is None else f"{table['occupation'][chosen]}, the least sure first"
        st.subheader(escape_markdown(heading))
        show_offers(analysis, offers[np.argsort(coding.chances[offers, 0], kind="stable")], "occupation_offers")
    table_download(
        "Every row, with its code", lambda: occupation_table(analysis), f"{Path(analysis.offers.name).stem}-occupations"
    )
    with st.expander(r"Use ESCO, ROME, O\*NET or your own job families"):
        st.caption("Drop the official zip, or a table of names with any of: code, parent, other titles, description.")
        file_drop("A framework", "framework", _use)
        if analysis.framework:
            action_button("Go back to ISCO-08", use_framework, None, key="built_in_framework")


def _use(files: list[Upload]) -> None:
    if len(files) > 1:
        state.tab().problem = "A framework is one file. Zip its tables together, or drop the main one."
    else:
        state.act(use_framework, files[0])
