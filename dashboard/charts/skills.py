"""The commonest skills, and groups of offers against skills."""

import altair as alt
import pandas as pd

from offermap.core.phrasing import counted
from offermap.dashboard.charts.counts import named_bars
from offermap.dashboard.charts.parts import Layers, heat_map, names_across, names_down, picking, share_figures

CELL = "skill_cell"  # the selection's name; it gives `group` and `skill`


def skill_bars(counts: pd.DataFrame, unit: str) -> Layers:
    """One bar for each row of `skill_counts`."""
    noun = unit.removesuffix("s")
    notes = [
        f"{share:.0%} · {counted(count, noun)}" for share, count in zip(counts["share"], counts[unit], strict=True)
    ]
    return named_bars(pd.DataFrame({"name": counts["skill"], "value": counts["share"], "note": notes}))


def skill_grid(cells: pd.DataFrame, unit: str) -> Layers:
    """A heat map of rows of `skills_by_group`, with groups and skills in the order in which they first come."""
    tooltip = [
        alt.Tooltip("group:N", title="Group"),
        alt.Tooltip("skill:N", title="Skill"),
        alt.Tooltip(f"{unit}:Q", title=unit.capitalize(), format=","),
        alt.Tooltip("share:Q", title="Share of the group", format=".0%"),
    ]
    down, across = names_down("group", 300), names_across("skill", 170, -50)
    cells = cells.assign(figure=share_figures(cells["share"]))
    return heat_map(cells, down, across, picking(CELL, "group", "skill"), tooltip)
