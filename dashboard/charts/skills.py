"""The commonest skills, and groups of offers against skills."""

from typing import Any

import altair as alt
import pandas as pd

from offermap.dashboard.charts.counts import named_bars
from offermap.dashboard.charts.palette import ACCENT

CELL = "skill_cell"  # the selection's name; it gives `group` and `skill`
SMALLEST_FIGURE = 0.05  # a smaller share is left to the tooltip


def skill_bars(counts: pd.DataFrame, unit: str) -> alt.LayerChart | alt.FacetChart:
    """One bar for each row of `skill_counts`."""
    notes = [f"{share:.0%} · {count:,} {unit}" for share, count in zip(counts["share"], counts[unit], strict=True)]
    return named_bars(pd.DataFrame({"name": counts["skill"], "value": counts["share"], "note": notes}))


def skill_grid(cells: pd.DataFrame, unit: str) -> alt.LayerChart | alt.FacetChart:
    """A heat map of rows of `skills_by_group`, with groups and skills in the order in which they first come."""
    labels: dict[str, Any] = {"labelOverlap": False, "labelFlush": False}
    grid = alt.Chart(cells).encode(
        alt.X("skill:N", title=None, sort=None, axis=alt.Axis(orient="top", labelAngle=-50, labelLimit=170, **labels)),
        alt.Y("group:N", title=None, sort=None, axis=alt.Axis(labelLimit=300, **labels)),
        tooltip=[
            alt.Tooltip("group:N", title="Group"),
            alt.Tooltip("skill:N", title="Skill"),
            alt.Tooltip(f"{unit}:Q", title=unit.capitalize(), format=","),
            alt.Tooltip("share:Q", title="Share of the group", format=".0%"),
        ],
    )
    shade = alt.FillOpacity("share:Q", scale=alt.Scale(domain=[0, 1], range=[0.04, 0.9]), legend=None)
    picked = alt.selection_point(name=CELL, fields=["group", "skill"], toggle=False)
    squares = grid.mark_rect(color=ACCENT, cursor="pointer").encode(shade).add_params(picked)
    figures = grid.transform_filter(alt.datum.share >= SMALLEST_FIGURE).encode(text=alt.Text("share:Q", format=".0%"))
    figures = figures.mark_text(color="currentColor", fontSize=11, cursor="pointer")
    return alt.layer(squares, figures, data=cells).properties(height=alt.Step(28))
