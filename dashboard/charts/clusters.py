"""The tree of the clusters, the sizes of groups, and a cluster's offers by the values of a column."""

import altair as alt
import pandas as pd

from offermap.dashboard.charts.map import TEXT, WIDTH, badge_layers
from offermap.dashboard.charts.palette import INK
from offermap.dashboard.charts.parts import Layers, names_down, picking

LEAF = "leaf"  # the tree's selection; it gives `cluster`
TREE_WIDTH, ROW = 250, 26


def tree_chart(leaves: pd.DataFrame, corners: pd.DataFrame) -> Layers:
    """leaves: cluster, name, size, colour, from the top. corners: as `cluster_tree` gives them."""
    heights = alt.Scale(domain=[0, max([*corners["height"], 1e-9])], range=[TREE_WIDTH, 2], nice=False)
    y = alt.Y("place:Q", scale=alt.Scale(domain=[len(leaves) - 0.5, -0.5], nice=False, zero=False), axis=None)
    leaves = leaves.assign(place=range(len(leaves)), badge=leaves["cluster"], kind="cluster")
    rows = alt.Chart(leaves).encode(y, tooltip=alt.Tooltip("name:N"))
    names = rows.mark_text(align="left", color=TEXT, fontSize=13, limit=WIDTH - TREE_WIDTH - 100, cursor="pointer")
    sizes = rows.mark_text(align="right", color=TEXT, fontSize=12, opacity=0.75, cursor="pointer")
    chosen = picking(LEAF, "cluster")
    layers = [
        *badge_layers(rows.encode(x=alt.value(TREE_WIDTH + 10))),
        sizes.encode(x=alt.value(TREE_WIDTH + 72), text=alt.Text("size:Q", format=",")),
        names.encode(x=alt.value(TREE_WIDTH + 84), text="name:N").add_params(chosen),
    ]
    links = alt.Chart(corners).mark_line(color=INK, strokeWidth=1.5, aria=False)
    links = links.encode(alt.X("height:Q", scale=heights, axis=None), y, detail="link:N", order="step:Q")
    return alt.layer(*([links] if len(corners) else []), *layers).properties(width=WIDTH, height=ROW * len(leaves) + 10)


def size_bars(bars: pd.DataFrame, selection: str) -> Layers:
    """A bar for each row's `name`, `size`, `share` and `colour`, in the order given. The selection gives its `code`."""
    bars = bars.assign(
        note=[f"{size:,} ({share:.0%})" for size, share in zip(bars["size"], bars["share"], strict=True)]
    )
    room = alt.Scale(domain=[0, 1.45 * max(float(bars["size"].max()), 1)], nice=False)
    base = alt.Chart(bars).encode(
        alt.X("size:Q", axis=None, scale=room),
        names_down("name", 300, labelFontSize=12.5),
        tooltip=[alt.Tooltip("name:N", title="Name"), alt.Tooltip("note:N", title="Size")],
    )
    marks = base.mark_bar(cornerRadiusEnd=3, cursor="pointer").encode(alt.Color("colour:N", scale=None))
    return alt.layer(
        marks.add_params(picking(selection, "code")),
        base.mark_text(align="left", dx=5, color=TEXT, cursor="pointer").encode(text="note:N"),
    ).properties(height=alt.Step(24))


def share_bars(values: pd.DataFrame, colour: str, selection: str, unit: str, ordered: bool = False) -> Layers:
    """A bar for each `name`'s `share` of a cluster, and a tick at its `overall_share`. The selection gives `code`.

    Periods and bands of numbers are `ordered`, and run from left to right. Other values go down, with their `size`.
    """
    along, across = (alt.X, alt.Y) if ordered else (alt.Y, alt.X)
    names = alt.Axis(labelLimit=380, labelOverlap=False, labelPadding=56, labelFontSize=12)
    if ordered:
        names = alt.Axis(labelAngle=0, labelOverlap=True, labelSeparation=8)
    base = alt.Chart(values).encode(
        along("name:N", title=None, sort=None, axis=names),
        tooltip=[
            alt.Tooltip("name:N", title="Value"),
            alt.Tooltip("size:Q", title=unit.capitalize(), format=","),
            alt.Tooltip("share:Q", title="Share of the cluster", format=".1%"),
            alt.Tooltip("overall_share:Q", title="Share in all clusters", format=".1%"),
        ],
    )
    bars = base.mark_bar(color=colour, cursor="pointer", cornerRadiusEnd=3)
    bars = bars.encode(across("share:Q", title=None, axis=alt.Axis(format=".1~%", tickCount=5)))
    layers = [
        bars.add_params(picking(selection, "code")),
        base.mark_tick(color=TEXT, thickness=2).encode(across("overall_share:Q")),
    ]
    if ordered:
        return alt.layer(*layers).properties(height=260)
    sizes = base.mark_text(align="right", color=TEXT).encode(x=alt.value(-8), text=alt.Text("size:Q", format=","))
    return alt.layer(*layers, sizes).properties(height=alt.Step(24))
