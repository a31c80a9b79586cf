"""Named bars, and the curve behind the suggested number of clusters."""

import altair as alt
import pandas as pd

from offermap.dashboard.charts.palette import ACCENT, INK
from offermap.dashboard.charts.parts import Layers, names_down, picking

BAR = "bar"  # the selection's name; it gives `name`


def named_bars(bars: pd.DataFrame, colours: alt.Scale | None = None) -> Layers:
    """One bar for each row's `name` and `value`, in the order given, with its `note` at the end."""
    room = alt.Scale(domain=[0, 1.3 * (float(bars["value"].max()) or 1)], nice=False)
    base = alt.Chart(bars).encode(
        alt.X("value:Q", axis=None, scale=room),
        names_down("name"),
        tooltip=[alt.Tooltip("name:N", title="Name"), alt.Tooltip("note:N", title="Size")],
    )
    picked = picking(BAR, "name")
    marks = base.mark_bar(cornerRadiusEnd=3, cursor="pointer").encode(
        color=alt.Color("name:N", scale=colours, legend=None) if colours else alt.value(ACCENT),
        fillOpacity=alt.when(picked).then(alt.value(1)).otherwise(alt.value(0.35)),
    )
    notes = base.mark_text(align="left", dx=5, color="currentColor").encode(text="note:N")
    return alt.layer(marks.add_params(picked), notes).properties(height=alt.Step(24))


def count_bars(counts: pd.Series, colours: alt.Scale) -> Layers:
    """Numbers of offers, by name."""
    notes = [f"{count:,}" for count in counts]
    return named_bars(
        pd.DataFrame({"name": counts.index.astype(str), "value": counts.to_numpy(), "note": notes}), colours
    )


def suggestion_curve(curve: pd.DataFrame, suggested: int) -> Layers:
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
