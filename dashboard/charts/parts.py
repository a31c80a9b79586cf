"""What several charts are made of."""

from typing import Any

import altair as alt
import pandas as pd

from offermap.dashboard.charts.palette import ACCENT

Layers = alt.LayerChart | alt.FacetChart  # what `alt.layer` is declared to return

SMALLEST_FIGURE = 0.05  # in a heat map, a smaller share is left to the tooltip


def picking(name: str, *fields: str, **options: Any) -> alt.Parameter:
    """A selection of one mark, which gives those fields."""
    return alt.selection_point(name=name, fields=list(fields), toggle=False, **options)


def names_axis(limit: int, **options: Any) -> alt.Axis:
    """An axis that shows every name, each cut at `limit` pixels."""
    return alt.Axis(labelLimit=limit, labelOverlap=False, labelFlush=False, **options)


def names_down(field: str, limit: int = 400, **options: Any) -> alt.Y:
    """A line for each name, in the order in which they first come. `options` are the axis's."""
    return alt.Y(f"{field}:N", title=None, sort=None, axis=names_axis(limit, **options))


def names_across(field: str, limit: int, angle: int) -> alt.X:
    """A column for each name, which is written above it at that angle."""
    return alt.X(f"{field}:N", title=None, sort=None, axis=names_axis(limit, orient="top", labelAngle=angle))


def heat_map(
    cells: pd.DataFrame, down: alt.Y, across: alt.X, picked: alt.Parameter, tooltip: list[alt.Tooltip], most: float = 1
) -> Layers:
    """Cells that are shaded by their `share`, the darkest at `most`, with their `figure` written in them."""
    grid = alt.Chart(cells).encode(across, down, tooltip=tooltip)
    shade = alt.FillOpacity("share:Q", scale=alt.Scale(domain=[0, most], range=[0.04, 0.85]), legend=None)
    squares = grid.mark_rect(color=ACCENT, cursor="pointer").encode(shade).add_params(picked)
    figures = grid.mark_text(color="currentColor", fontSize=11, cursor="pointer").encode(text="figure:N")
    return alt.layer(squares, figures).properties(height=alt.Step(27))


def share_figures(shares: pd.Series) -> pd.Series:
    """What a heat map writes in each cell."""
    return shares.map("{:.0%}".format).where(shares >= SMALLEST_FIGURE, "")
