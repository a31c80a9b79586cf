"""The tree of the clusters, and a cluster's offers by the values of a column."""

import altair as alt
import pandas as pd

from offermap.dashboard.charts.map import TEXT, WIDTH, Layers, badge_layers
from offermap.dashboard.charts.palette import INK

LEAF = "leaf"  # the tree's selection; it gives `cluster`
TREE_WIDTH, ROW = 250, 26


def tree_chart(leaves: pd.DataFrame, corners: pd.DataFrame) -> Layers:
    """leaves: cluster, name, offers, colour, from the top. corners: as `cluster_tree` gives them."""
    heights = alt.Scale(domain=[0, max([*corners["height"], 1e-9])], range=[TREE_WIDTH, 2], nice=False)
    y = alt.Y("place:Q", scale=alt.Scale(domain=[len(leaves) - 0.5, -0.5], nice=False, zero=False), axis=None)
    leaves = leaves.assign(place=range(len(leaves)), badge=leaves["cluster"], kind="cluster")
    rows = alt.Chart(leaves).encode(y, tooltip=alt.Tooltip("name:N"))
    names = rows.mark_text(align="left", color=TEXT, fontSize=13, limit=WIDTH - TREE_WIDTH - 100, cursor="pointer")
    sizes = rows.mark_text(align="right", color=TEXT, fontSize=12, opacity=0.75, cursor="pointer")
    chosen = alt.selection_point(name=LEAF, fields=["cluster"], toggle=False)
    layers = [
        *badge_layers(rows.encode(x=alt.value(TREE_WIDTH + 10))),
        sizes.encode(x=alt.value(TREE_WIDTH + 72), text=alt.Text("offers:Q", format=",")),
        names.encode(x=alt.value(TREE_WIDTH + 84), text="name:N").add_params(chosen),
    ]
    links = alt.Chart(corners).mark_line(color=INK, strokeWidth=1.5, aria=False)
    links = links.encode(alt.X("height:Q", scale=heights, axis=None), y, detail="link:N", order="step:Q")
    return alt.layer(*([links] if len(corners) else []), *layers).properties(width=WIDTH, height=ROW * len(leaves) + 10)


def share_bars(values: pd.DataFrame, colour: str, selection: str) -> Layers:
    """A bar for each `value`'s `share` of a cluster, a tick at its `overall_share`, and its `offers` before them."""
    shares = alt.Scale(domain=[0, values[["share", "overall_share"]].to_numpy().max()])
    names = alt.Axis(labelLimit=380, labelOverlap=False, labelPadding=56, labelFontSize=12)
    base = alt.Chart(values).encode(
        y=alt.Y("value:N", title=None, scale=alt.Scale(domain=values["value"].tolist()), axis=names),
        tooltip=[
            alt.Tooltip("value:N", title="Value"),
            alt.Tooltip("offers:Q", title="Offers", format=","),
            alt.Tooltip("share:Q", title="Share of the cluster", format=".1%"),
            alt.Tooltip("overall_share:Q", title="Share of all offers", format=".1%"),
        ],
    )
    bars = base.mark_bar(color=colour, cursor="pointer", cornerRadiusEnd=3)
    bars = bars.encode(alt.X("share:Q", title=None, scale=shares, axis=alt.Axis(format=".1~%", tickCount=5)))
    return alt.layer(
        bars.add_params(alt.selection_point(name=selection, fields=["code"], toggle=False)),
        base.mark_tick(color=TEXT, thickness=2).encode(x="overall_share:Q"),
        base.mark_text(align="right", color=TEXT).encode(x=alt.value(-8), text=alt.Text("offers:Q", format=",")),
    ).properties(height=alt.Step(24))
