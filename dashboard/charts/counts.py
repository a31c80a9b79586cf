"""Counts of offers as bars, and the curve behind the suggested number of clusters."""

import altair as alt
import pandas as pd

from offermap.dashboard.charts.palette import ACCENT, INK

BAR = "bar"  # the selection's name; it gives `name`


def count_bars(counts: pd.DataFrame, colours: alt.Scale) -> alt.LayerChart | alt.FacetChart:
    """One bar for each row's `name` and `offers`, in the order given."""
    names = alt.Scale(domain=counts["name"].tolist())
    room = alt.Scale(domain=[0, 1.12 * max(int(counts["offers"].max()), 1)], nice=False)  # for the figure at the end
    base = alt.Chart(counts).encode(
        x=alt.X("offers:Q", scale=room, axis=None),
        y=alt.Y("name:N", title=None, scale=names, axis=alt.Axis(labelLimit=400, labelOverlap=False)),
        tooltip=[alt.Tooltip("name:N", title="Name"), alt.Tooltip("offers:Q", title="Offers", format=",")],
    )
    chosen = alt.selection_point(name=BAR, fields=["name"], toggle=False)
    bars = base.mark_bar(cursor="pointer", cornerRadiusEnd=3).encode(
        color=alt.Color("name:N", scale=colours, legend=None),
        opacity=alt.when(chosen).then(alt.value(1)).otherwise(alt.value(0.35)),
    )
    figures = base.mark_text(align="left", dx=4, color="currentColor").encode(text=alt.Text("offers:Q", format=","))
    return alt.layer(bars.add_params(chosen), figures).properties(height=alt.Step(24))


def suggestion_curve(curve: pd.DataFrame, suggested: int) -> alt.LayerChart | alt.FacetChart:
    """The `score` of each number of `clusters`, with the suggested one marked."""
    base = alt.Chart(curve).encode(
        x=alt.X("clusters:Q", title="Number of clusters", scale=alt.Scale(zero=False), axis=alt.Axis(tickMinStep=1)),
        y=alt.Y("score:Q", title="Score (higher is better)", scale=alt.Scale(zero=False, padding=24)),
        tooltip=[alt.Tooltip("clusters:Q", title="Clusters"), alt.Tooltip("score:Q", title="Score", format=".3f")],
    )
    best = base.transform_filter(alt.datum.clusters == suggested)
    return alt.layer(
        base.mark_line(color=ACCENT, point=alt.OverlayMarkDef(color=ACCENT)),
        best.mark_point(size=220, color=INK),
        best.mark_text(dy=-17, color="currentColor", text="suggested"),
    ).properties(height=280)
