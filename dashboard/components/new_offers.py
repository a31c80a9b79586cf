"""Where do this month's offers go?"""

from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import streamlit as st

from offermap.core.adding import add_offers
from offermap.core.analysis import Analysis
from offermap.core.assignment import model_of
from offermap.core.cache import derived
from offermap.core.errors import OffermapError
from offermap.core.offers import Offers, Upload, read_offers
from offermap.core.offers.appending import append_offers
from offermap.core.phrasing import counted
from offermap.dashboard.charts.counts import BAR, count_bars
from offermap.dashboard.charts.listing import headlines_of
from offermap.dashboard.charts.palette import cluster_scale
from offermap.dashboard.components.actions import action_button
from offermap.dashboard.components.arrivals import show_arrivals
from offermap.dashboard.components.charts import clicked
from offermap.dashboard.components.files import file_drop, table_download
from offermap.dashboard.components.markdown import escape_markdown
from offermap.dashboard.components.reader import show_text
from offermap.dashboard.components.tables import LISTED, cap_notice, pick_row, share_column
from offermap.dashboard.components.widgets import remembered
from offermap.dashboard.report.captions import title_of
from offermap.dashboard.session import state

COLUMNS: dict[str, Any] = {
    "Offer": st.column_config.TextColumn(width=290),
    "cluster_name": st.column_config.TextColumn("Closest cluster", width=270),
    "predicted_label": st.column_config.TextColumn("Predicted label", width=220),
    "confidence": share_column("Confidence", help="An estimate of the chance that the predicted label is right."),
}


def take(files: list[Upload]) -> None:
    try:
        state.workspace().new_offers, state.tab().problem = read_offers(files), None
    except OffermapError as error:
        state.tab().problem = str(error)


def show_columns(analysis: Analysis, offers: Offers) -> dict[str, str | None]:
    """The columns that the user chose for the parts that are read; None leaves the choice to the model."""
    parts = analysis.settings.text.parts
    with st.expander("Columns to read"):
        return {
            part: place.selectbox(
                title_of(part),
                list(offers.table.columns),
                index=None,
                placeholder="Automatic",
                **remembered(f"new_{part}", None, offers.table.columns),
            )
            for part, place in zip(parts, st.columns(len(parts)), strict=True)
        }


def list_offers(analysis: Analysis, offers: Offers, results: pd.DataFrame, wanted: pd.Series, key: str) -> None:
    rows = np.flatnonzero(wanted)
    st.caption(f"{cap_notice(len(rows))}Click an offer to read it.")
    rows, parts = rows[:LISTED], analysis.settings.text.parts
    table = results.iloc[rows].assign(Offer=headlines_of(offers, parts, rows))
    if (row := pick_row(table.filter(COLUMNS), rows, key, COLUMNS)) is not None:
        with st.container(border=True):
            show_text(analysis, offers.take_roles(np.array([row])))


@derived("offers")
def count_unknown(analysis: Analysis, offers: Offers) -> int:
    """How many of the offers the project lacks."""
    return int(append_offers(analysis.offers, offers)[1].sum())


def show_adding(analysis: Analysis, offers: Offers) -> None:
    unknown = count_unknown(analysis, offers)
    if not unknown:
        st.markdown("All of them are already in the project.")
        return
    with st.container(horizontal=True, vertical_alignment="center"):
        label = f"Add {counted(unknown, 'offer')} to the project"
        action_button(label, add_offers, offers, key="add_offers", type="primary")
        known = f"{len(offers) - unknown:,} more are already there. " if unknown < len(offers) else ""
        st.caption(f"{known}The clusters stay as they are, and you can undo this.")


def show_placed(analysis: Analysis, offers: Offers) -> None:
    summary, roles = st.container(), show_columns(analysis, offers)
    with summary, st.spinner("Placing the offers…"):
        model = model_of(analysis)
        assigned = analysis.cache.get(
            "assigned", (analysis.identity, offers, roles), lambda: model.assign(offers, **roles)
        )
    results = assigned.iloc[:, len(offers.table.columns) :]
    offers = analysis.cache.get("aligned", (analysis.offers, offers, roles), lambda: model.aligned(offers, **roles))
    flagged, names = results["fits_none"], results["cluster_name"]
    summary.markdown(
        f"**The file {escape_markdown(offers.name)} holds {counted(len(offers), 'offer')}: "
        f"{(~flagged).sum():,} at home in a cluster, and {flagged.sum():,} fitting none.**"
    )
    with summary:
        show_adding(analysis, offers)
    for notice in offers.notices:
        summary.info(escape_markdown(notice))
    table_download("The new offers with their clusters", lambda: assigned, f"{Path(offers.name).stem}-assigned")

    if not flagged.all():
        st.subheader("Where they go, in offers")
        st.caption("Click a bar to list only its offers. Those that fit no cluster are not counted here.")
        sizes = names[~flagged].astype(str).value_counts()
        bar = clicked(count_bars(sizes, cluster_scale(analysis.names)), BAR)
        list_offers(analysis, offers, results, (names == bar["name"]) & ~flagged if bar else ~flagged, "at_home")
    if flagged.any():
        st.subheader("Offers that fit no cluster")
        st.caption(
            "Their words are unusual even for their closest cluster: a new kind of job or employer, or little text."
        )
        list_offers(analysis, offers, results, flagged, "fitting_none")


def show_new_offers(analysis: Analysis) -> None:
    st.markdown(
        f"A later file's offers are placed in this project's {counted(len(analysis.names), 'cluster')}, with your "
        "edits. You can then download them as they are, or add them to the project."
    )
    file_drop("A file of new offers", "new_offers", take)
    offers, added = state.workspace().new_offers, analysis.addition
    if offers and not (added and added.name == offers.name and not count_unknown(analysis, offers)):
        show_placed(analysis, offers)
    elif added:
        show_arrivals(analysis)
