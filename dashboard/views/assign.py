"""Where do this week's offers go?"""

from pathlib import Path

import numpy as np
import pandas as pd
import streamlit as st

from offermap.core.analysis import Analysis
from offermap.core.errors import OffermapError
from offermap.core.model import model_of
from offermap.core.offers import Offers, Upload, read_offers
from offermap.core.text.cleaning import plain_text
from offermap.dashboard import state
from offermap.dashboard.charts.counts import BAR, count_bars
from offermap.dashboard.charts.palette import cluster_scale
from offermap.dashboard.widgets import clicked, counted, file_drop, literal, table_download

MOST_ROWS, LONGEST_TEXT = 300, 4000
HEADINGS = {"cluster_name": "Closest cluster", "predicted_label": "Likely label", "confidence": "Confidence"}


def take(files: list[Upload]) -> None:
    workspace = state.workspace()
    try:
        workspace.new_offers, workspace.problem, workspace.touched = read_offers(files), None, True
    except OffermapError as error:
        workspace.problem = str(error)


def show_columns(analysis: Analysis, offers: Offers) -> dict[str, str | None]:
    """The columns that the user chose for the parts that are read; None leaves the choice to the model."""
    parts = analysis.settings.text.parts
    with st.expander("Columns to read"):
        return {
            part: place.selectbox(
                part.replace("_", " ").capitalize(),
                list(offers.table.columns),
                index=None,
                placeholder="Automatic",
                key=f"new_{part}_{id(offers)}",
                persist_state="session",
            )
            for part, place in zip(parts, st.columns(len(parts)), strict=True)
        }


def list_offers(offers: Offers, assigned: pd.DataFrame, columns: list[str], wanted: pd.Series) -> None:
    rows = np.flatnonzero(wanted)
    if len(rows) > MOST_ROWS:
        st.caption(f"The first {MOST_ROWS} of {len(rows):,}. The download has them all.")
    rows = rows[:MOST_ROWS]

    def texts(column: str | None) -> list[str]:
        cells = offers.text(column)
        return [plain_text(cells[row].as_py())[:LONGEST_TEXT] for row in rows]

    table = assigned[columns].iloc[rows].rename(columns=HEADINGS)
    if offers.columns.title:
        table.insert(0, "Title", texts(offers.columns.title))
    table["Text (double-click to read)"] = texts(offers.columns.description)
    st.dataframe(table, hide_index=True, column_config={"Confidence": st.column_config.NumberColumn(format="%.2f")})


def show_placed(analysis: Analysis, offers: Offers) -> None:
    summary, roles = st.container(), show_columns(analysis, offers)
    with summary, st.spinner("Placing the offers…"):
        model = state.derived("model", (analysis,), lambda: model_of(analysis))
        assigned = state.derived("assigned", (analysis, offers, roles), lambda: model.assign(offers, **roles))
    flagged, columns = assigned["fits_none"], list(HEADINGS) if model.classifier else ["cluster_name"]
    summary.markdown(
        f"**The file {literal(offers.name)} holds {counted(len(offers), 'offer')}: "
        f"{(~flagged).sum():,} at home in a cluster, and {flagged.sum():,} fitting none.**"
    )
    for notice in offers.notices:
        summary.info(literal(notice))
    table_download("The new offers with their clusters", lambda: assigned, f"{Path(offers.name).stem}-assigned")

    st.subheader("Where they go")
    st.caption("Click a bar to list its offers. Those that fit no cluster are not counted here.")
    sizes = assigned["cluster_name"][~flagged].value_counts()
    bars = pd.DataFrame({"name": sizes.index.astype(str), "offers": sizes.to_numpy()})
    if bar := clicked(count_bars(bars, cluster_scale(analysis.names)), BAR):
        list_offers(offers, assigned, columns, (assigned["cluster_name"] == bar["name"]) & ~flagged)
    if flagged.any():
        st.subheader("Offers that fit no cluster")
        st.caption(
            "Their words are unusual even for their closest cluster: a new kind of job or employer, or little text."
        )
        list_offers(offers, assigned, columns, flagged)


analysis = state.current()
st.title("Where do new offers go?")
st.markdown(
    f"New offers are placed in the {counted(len(analysis.names), 'cluster')} of {literal(analysis.offers.name)}, "
    "with your edits. The clusters stay as they are. To use a saved analysis, first open it in the sidebar."
)
file_drop("A file of new offers", "new_offers", take)
if new_offers := state.workspace().new_offers:
    show_placed(analysis, new_offers)
