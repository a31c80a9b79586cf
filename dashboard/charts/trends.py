"""Lines over a calendar, a heat map of groups by cluster, and two groups side by side."""

from collections.abc import Sequence
from typing import Any

import altair as alt
import pandas as pd

from offermap.core.analysis import Analysis
from offermap.core.describe.contrasts import ALIKE, FEWER, MORE
from offermap.dashboard.charts.palette import ACCENT, INK, MUTED, cluster_scale, label_scale
from offermap.dashboard.charts.parts import Layers, heat_map, names_across, names_down, picking

POINT, CELL, PAIR = "trend_point", "mix_cell", "pair_bar"  # the selections: `name` and `period`, `group` or `side`
MARKS = {MORE: " ▲", FEWER: " ▼", ALIKE: ""}


def kind_colours(analysis: Analysis, of: str, names: Sequence[str]) -> alt.Scale:
    """Clusters and labels keep the colours that they have everywhere."""
    if of == "cluster":
        return cluster_scale(analysis.names)
    return label_scale(analysis.labels.categories if of == "label" else names)


def trend_lines(
    table: pd.DataFrame, colours: alt.Scale, title: str, measure: str = "share", unit: str = "jobs"
) -> Layers:
    """Rows of `trend_table`, as one line for each name. It is dashed where it runs to an incomplete period."""
    periods = table.drop_duplicates("period").set_index("period")["incomplete"]
    beside = periods | periods.shift(1, fill_value=False) | periods.shift(-1, fill_value=False)
    points = table.drop(columns="start").assign(
        solid=table[measure].where(~table["incomplete"]),
        dashed=table[measure].where(table["period"].map(beside)),
        covered=table["incomplete"].map({True: "in part", False: "in full"}),
    )
    names = table["name"].unique().tolist()
    legend = alt.Legend(orient="top", title=None, values=names, columns=3, labelLimit=300, symbolType="circle")
    lines = alt.Chart(points).encode(_calendar_axis(), color=alt.Color("name:N", scale=colours, legend=legend))

    def height(field: str) -> alt.Y:
        return alt.Y(
            f"{field}:Q", title=title, axis=alt.Axis(format=".0%" if measure == "share" else ",d", tickCount=6)
        )

    picked = picking(POINT, "name", "period", empty=False)
    dots = lines.mark_point(filled=True, cursor="pointer").encode(
        height(measure),
        size=alt.when(picked).then(alt.value(220)).otherwise(alt.value(70)),
        fillOpacity=alt.when("datum.incomplete").then(alt.value(0.35)).otherwise(alt.value(1)),
        tooltip=[
            alt.Tooltip("name:N", title="Name"),
            alt.Tooltip("period:N", title="Period"),
            *_figures(unit),
            alt.Tooltip("covered:N", title="The file covers it"),
        ],
    )
    broken: dict[str, Any] = {"invalid": "break-paths-show-domains"}
    return alt.layer(
        lines.mark_line(strokeDash=[4, 4], strokeWidth=1.5, **broken).encode(height("dashed")),
        lines.mark_line(strokeWidth=2.5, **broken).encode(height("solid")),
        dots.add_params(picked),
    ).properties(height=380)


def volume_bars(table: pd.DataFrame, unit: str) -> Layers:
    """Each period's total in rows of `trend_table`, paler where it is incomplete."""
    totals = table.drop_duplicates("period")[["period", "total", "incomplete"]]
    bars = alt.Chart(totals).encode(
        _calendar_axis(),
        alt.Y("total:Q", title=f"All {unit}", axis=alt.Axis(tickCount=3, format=",d")),
        opacity=alt.when("datum.incomplete").then(alt.value(0.35)).otherwise(alt.value(0.9)),
        tooltip=[alt.Tooltip("period:N", title="Period"), alt.Tooltip("total:Q", title=unit.capitalize(), format=",")],
    )
    return alt.layer(bars.mark_bar(color=MUTED)).properties(height=130)


def mix_grid(cells: pd.DataFrame, unit: str) -> Layers:
    """Rows of `mix` as a heat map, whose rows each add up to one group."""
    shown = cells.assign(
        row=[f"{group} ({total:,})" for group, total in zip(cells["group"], cells["total"], strict=True)],
        figure=(cells["share"].map("{:.0%}".format) + cells["verdict"].map(MARKS)).replace("0%", ""),
    )
    tooltip = [alt.Tooltip("group:N", title="Group"), alt.Tooltip("name:N", title="Name"), *_figures(unit)]
    down, across = names_down("row", 320), names_across("name", 220, -35)
    return heat_map(shown, down, across, picking(CELL, "group", "name"), tooltip, float(cells["share"].max()))


def paired_bars(table: pd.DataFrame, sides: Sequence[str], unit: str) -> Layers:
    """Rows of `side_by_side`, with a bar for each of the two `sides`."""
    halves = [
        table.filter(regex=f"^name$|_{side}$").rename(columns=lambda name: name.split("_")[0]).assign(side=shown)
        for side, shown in zip(("first", "second"), sides, strict=True)
    ]
    bars = pd.concat(halves, ignore_index=True).fillna({"share": 0})
    marks = [*table["verdict"].map(MARKS), *[""] * len(table)]
    bars["note"] = [f"{row.share:.0%} ({row['count']:,})" for _, row in bars.iterrows()]
    bars["note"] += marks
    base = alt.Chart(bars).encode(
        alt.X("share:Q", axis=None, scale=alt.Scale(domain=[0, 1.2 * (bars["share"].max() or 1)])),
        names_down("name", 320),
        alt.YOffset("side:N", sort=None),
        tooltip=[alt.Tooltip("side:N", title="Group"), alt.Tooltip("name:N", title="Name"), *_figures(unit)],
    )
    legend = alt.Legend(orient="top", title=None, labelLimit=360)
    colour = alt.Color("side:N", scale=alt.Scale(domain=list(sides), range=[ACCENT, INK]), legend=legend)
    picked = picking(PAIR, "side", "name")
    return alt.layer(
        base.mark_bar(cursor="pointer").encode(colour).add_params(picked),
        base.mark_text(align="left", dx=4, fontSize=11, color="currentColor").encode(text="note:N"),
    ).properties(height=alt.Step(15))


def _calendar_axis() -> alt.X:
    return alt.X("period:O", title=None, axis=alt.Axis(labelAngle=0, labelOverlap="parity", labelSeparation=8))


def _figures(unit: str) -> list[alt.Tooltip]:
    return [
        alt.Tooltip("count:Q", title=unit.capitalize(), format=","),
        alt.Tooltip("total:Q", title="Out of", format=","),
        alt.Tooltip("share:Q", title="Share", format=".1%"),
    ]
