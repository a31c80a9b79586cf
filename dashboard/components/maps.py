"""Maps on a page: the layout that they share, and the offers behind what is clicked or boxed."""

from collections.abc import Callable
from functools import partial
from secrets import token_hex

import numpy as np
import streamlit as st

from offermap.core.analysis import Analysis
from offermap.core.describe.neighbourhood import neighbourhood
from offermap.dashboard.charts import figures
from offermap.dashboard.charts.map import Layers
from offermap.dashboard.components.reader import show_offers
from offermap.dashboard.components.widgets import counted, escape_markdown, table_download
from offermap.dashboard.report import captions


def neighbourhood_positions(analysis: Analysis) -> np.ndarray:
    with st.spinner("Laying out the map…"):
        return neighbourhood(analysis)


def show_highlight_map(analysis: Analysis, rows: np.ndarray) -> None:
    """The neighbourhood map with those offers lit."""
    rows, positions = np.asarray(rows, int), neighbourhood_positions(analysis)
    placed = int(analysis.placed[rows].sum())
    capped = f"the first {figures.LIT:,} of these {placed:,} offers" if placed > figures.LIT else "these offers"
    caption = f"The large blue dots are {capped}. Click a dot to read its offer."
    draw = partial(figures.highlight_map, analysis, positions, rows)
    show_map(analysis, "highlight_map", (rows.tobytes(),), draw, caption, positions)


def show_map(
    analysis: Analysis,
    name: str,
    choices: tuple[object, ...],
    draw: Callable[[], Layers],
    caption: str,
    positions: np.ndarray | None = None,
) -> None:
    """The chart, then the offers selected on it. It is drawn again only if the analysis or the `choices` change."""
    # A chart keeps its selection for as long as its key, so each drawing gets a new one.
    chart, key = analysis.cache.get(name, (analysis.identity, *choices), lambda: (draw(), f"{name}_{token_hex(6)}"))
    selection = st.altair_chart(chart, width="stretch", on_select=partial(_point_below, key), key=key)["selection"]
    st.caption(" ".join(filter(None, [caption, captions.edit_notice(analysis)])))
    picks = [mark["pick"] for mark in selection.get("click") or [] if mark.get("pick")]
    if positions is not None and selection.get("brush"):
        rows, which = figures.brushed_rows(analysis, positions, selection["brush"]), "in the box"
    elif picks:
        rows, which = figures.picked_rows(analysis, picks[0])
    else:
        return
    if len(rows) != 1:
        st.subheader(f"{counted(len(rows), 'offer')} {escape_markdown(which)}")
    show_offers(analysis, rows, f"{name}_offers")
    if len(rows) > 1:
        table_download("Download them all", lambda: analysis.table().iloc[np.sort(rows)], "selected-offers")


def _point_below(key: str) -> None:
    """On a small screen, the offers appear out of sight."""
    if any(st.session_state[key]["selection"].values()):
        st.toast("Your selection is below the map.", icon=":material/arrow_downward:", duration=2)
