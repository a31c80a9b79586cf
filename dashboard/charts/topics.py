"""Topics against clusters or labels, and the convergence of their fit."""

import altair as alt
import pandas as pd

from offermap.dashboard.charts.palette import ACCENT

CELL = "topic_cell"  # the selection's name; it gives `group` and `topic`
LEGIBLE_TOPICS = 25  # beyond it, a cell is too narrow for its figure


def coverage_grid(cells: pd.DataFrame) -> alt.LayerChart | alt.FacetChart:
    """cells: the mean `share` of each `topic`, with its `name`, in each `group`."""
    across = alt.Axis(orient="top", labelAngle=-90, labelLimit=260, labelFlush=False, labelOverlap=False)
    grid = alt.Chart(cells).encode(
        alt.X("name:N", title=None, sort=None, axis=across),
        alt.Y("group:N", title=None, sort=None, axis=alt.Axis(labelLimit=400, labelOverlap=False, labelFlush=False)),
        tooltip=[
            alt.Tooltip("group:N", title="Offers in"),
            alt.Tooltip("name:N", title="Topic"),
            alt.Tooltip("share:Q", title="Mean share", format=".0%"),
        ],
    )
    shade = alt.FillOpacity("share:Q", scale=alt.Scale(domain=[0, 1], range=[0.04, 0.9]), legend=None)
    picked = alt.selection_point(name=CELL, fields=["group", "topic"], toggle=False)
    layers = [grid.mark_rect(color=ACCENT, cursor="pointer").encode(shade).add_params(picked)]
    if cells["topic"].nunique() <= LEGIBLE_TOPICS:
        figures = grid.transform_filter(alt.datum.share >= 0.05).encode(text=alt.Text("share:Q", format=".0%"))
        layers.append(figures.mark_text(color="currentColor", fontSize=11, cursor="pointer"))
    return alt.layer(*layers, data=cells).properties(height=alt.Step(26))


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
