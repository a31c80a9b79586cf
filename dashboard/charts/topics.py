"""Topics against clusters or labels, and the convergence of their fit."""

import altair as alt
import pandas as pd

from offermap.dashboard.charts.palette import ACCENT
from offermap.dashboard.charts.parts import Layers, heat_map, names_across, names_down, picking, share_figures

CELL = "topic_cell"  # the selection's name; it gives `group` and `topic`
LEGIBLE_TOPICS = 25  # beyond it, a cell is too narrow for its figure


def coverage_grid(cells: pd.DataFrame) -> Layers:
    """cells: the mean `share` of each `topic`, with its `name`, in each `group`."""
    tooltip = [
        alt.Tooltip("group:N", title="Offers in"),
        alt.Tooltip("name:N", title="Topic"),
        alt.Tooltip("share:Q", title="Mean share", format=".0%"),
    ]
    down, across = names_down("group"), names_across("name", 260, -90)
    cells = cells.assign(figure=share_figures(cells["share"]) if cells["topic"].nunique() <= LEGIBLE_TOPICS else "")
    return heat_map(cells, down, across, picking(CELL, "group", "topic"), tooltip)


def likelihood_curve(steps: pd.DataFrame) -> alt.Chart:
    """steps: the `likelihood` at each `step`."""
    return (
        alt.Chart(steps, height=280)
        .mark_line(color=ACCENT, point=alt.OverlayMarkDef(color=ACCENT, size=14))
        .encode(
            alt.X("step:Q", title="Step", axis=alt.Axis(tickMinStep=1)),
            alt.Y("likelihood:Q", title="Log-likelihood of a word", scale=alt.Scale(zero=False)),
            tooltip=[alt.Tooltip("step:Q", title="Step"), alt.Tooltip("likelihood:Q", title="Value", format=".5f")],
        )
    )
