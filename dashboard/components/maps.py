"""Maps on a page: the layout that they share, and the offers behind what is clicked or boxed."""

from collections.abc import Callable
from functools import partial
from secrets import token_hex

import numpy as np
import streamlit as st

from offermap.core.analysis import Analysis
from offermap.core.describe.neighbourhood import cluster_layout, neighbourhood
from offermap.core.phrasing import counted
from offermap.dashboard.charts import figures, picks
from offermap.dashboard.charts.parts import Layers
from offermap.dashboard.components.charts import show_chart
from offermap.dashboard.components.files import table_download
from offermap.dashboard.components.markdown import escape_markdown
from offermap.dashboard.components.moving import move_control
from offermap.dashboard.components.reader import show_offers

HOW_TO_SELECT = "Drag a box, or click a dot or a name, to read the offers or move them."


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


def show_cluster_map(analysis: Analysis, cluster: int) -> None:
    """One cluster's offers, by sub-cluster."""
    caption = f"Each dot is an offer. Those of one sub-cluster are drawn together. {HOW_TO_SELECT}"
    draw = partial(figures.cluster_map, analysis, cluster)
    show_map(analysis, "cluster_map", (cluster,), draw, caption, cluster_layout(analysis, cluster))


def show_map(
    analysis: Analysis,
    name: str,
    choices: tuple[object, ...],
    draw: Callable[[], Layers],
    caption: str,
    positions: np.ndarray | None = None,
    open_cluster: Callable[[int], None] | None = None,
) -> None:
    """The chart, then the offers selected on it. It is drawn again only if the analysis or the `choices` change.

    With `open_cluster`, a click on a cluster's name calls that.
    """
    # A chart keeps its selection for as long as its key, so each drawing gets a new one.
    chart, key = analysis.cache.get(name, (analysis.identity, *choices), lambda: (draw(), f"{name}_{token_hex(6)}"))

    def on_select() -> None:
        selection = st.session_state[key]["selection"]
        pick = _pick(selection)
        if open_cluster and pick and (cluster := picks.picked_cluster(analysis, pick)):
            open_cluster(cluster)
        elif pick or selection.get("brush"):  # on a small screen, the offers appear out of sight
            st.toast("Your selection is below the map.", icon=":material/arrow_downward:", duration=2)

    selection = show_chart(chart, on_select=on_select, key=key)["selection"]
    st.caption(caption)
    if positions is not None and selection.get("brush"):
        show_selection(analysis, picks.brushed_rows(analysis, positions, selection["brush"]), "in the box", name)
    elif pick := _pick(selection):
        show_selection(analysis, *picks.picked_rows(analysis, pick), name)


def show_selection(analysis: Analysis, rows: np.ndarray, which: str, key: str) -> None:
    """Some offers to read, move or download. `which` says which they are, as in "in the box"."""
    if len(rows) != 1:
        st.subheader(f"{counted(len(rows), 'offer')} {escape_markdown(which)}")
        if analysis.scope.unit != "rows" and (amount := analysis.weights[rows].sum()) != len(rows):
            st.caption(f"They count for {analysis.scope.counted(amount)}.")
    if len(rows) > 1:
        with st.container(horizontal=True, vertical_alignment="center"):
            move_control(analysis, rows, key)
            table_download("Download them", lambda: analysis.table().iloc[np.sort(rows)], f"offers-{key}")
    show_offers(analysis, rows, f"{key}_offers")


def _pick(selection: dict) -> str | None:
    return next((mark["pick"] for mark in selection.get("click") or [] if mark.get("pick")), None)
