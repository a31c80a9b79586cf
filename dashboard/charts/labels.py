"""The classifier's results: the weights of terms, and scores side by side."""

import altair as alt
import pandas as pd

from offermap.dashboard.charts.palette import ACCENT, INK, MUTED
from offermap.dashboard.charts.parts import Layers, names_down, picking

TERM = "term"  # the selection's name; it gives `term`
TRAINING, HELD_OUT = "Texts it learnt from", "Texts it never saw"


def term_bars(terms: pd.DataFrame, colour: str, selection: str = TERM) -> Layers:
    """One bar for each `term` and `weight`, in the order given."""
    chosen = picking(selection, "term")
    bars = (
        alt.Chart(terms)
        .mark_bar(color=colour, cursor="pointer", cornerRadiusEnd=3)
        .encode(
            x=alt.X("weight:Q", axis=None),
            y=names_down("term", 260),
            opacity=alt.when(chosen).then(alt.value(1)).otherwise(alt.value(0.35)),
            tooltip=[alt.Tooltip("term:N", title="Term"), alt.Tooltip("weight:Q", title="Weight", format=".2f")],
        )
    )
    return alt.layer(bars.add_params(chosen)).properties(height=alt.Step(22))


def kappa_bars(scores: pd.DataFrame) -> Layers:
    """One bar for each `name` and `kappa`, the best in colour."""
    names, room = alt.Scale(domain=scores["name"].tolist()), alt.Scale(domain=[min(scores["kappa"].min(), 0), 1.08])
    base = alt.Chart(scores).encode(
        x=alt.X("kappa:Q", scale=room, axis=None),
        y=alt.Y("name:N", title=None, scale=names, axis=alt.Axis(labelLimit=400, labelOverlap=False)),
        tooltip=[alt.Tooltip("name:N", title="Learnt from"), alt.Tooltip("kappa:Q", title="Kappa", format=".3f")],
    )
    is_best = alt.datum.kappa >= float(scores["kappa"].max())
    bars = base.mark_bar(cornerRadiusEnd=3).encode(
        color=alt.when(is_best).then(alt.value(ACCENT)).otherwise(alt.value(MUTED))
    )
    figures = base.mark_text(align="left", dx=4, color="currentColor").encode(text=alt.Text("kappa:Q", format=".2f"))
    return alt.layer(bars, figures).properties(height=alt.Step(26))


def overfitting_chart(scores: pd.DataFrame, baseline: float) -> Layers:
    """The `training` and `held_out` accuracies of each `name`, joined by the gap between them."""
    points = scores.rename(columns={"training": TRAINING, "held_out": HELD_OUT}).melt(
        "name", [HELD_OUT, TRAINING], "texts", "accuracy"
    )
    room = alt.Scale(domain=[min(baseline, points["accuracy"].min()) - 0.03, 1.03], nice=False)
    x = alt.X("accuracy:Q", title="Share read correctly", scale=room, axis=alt.Axis(format=".0%", tickCount=6))
    base = alt.Chart(points).encode(
        x=x,
        y=alt.Y("name:N", title=None, scale=alt.Scale(domain=scores["name"].tolist()), axis=alt.Axis(labelLimit=260)),
    )
    kinds, legend = [HELD_OUT, TRAINING], alt.Legend(orient="top", title=None, labelLimit=260)
    marks = base.mark_point(size=150, filled=True, opacity=1).encode(
        color=alt.Color("texts:N", scale=alt.Scale(domain=kinds, range=[ACCENT, MUTED]), legend=legend),
        shape=alt.Shape("texts:N", scale=alt.Scale(domain=kinds, range=["circle", "diamond"]), legend=legend),
        tooltip=[alt.Tooltip("texts:N", title="On"), alt.Tooltip("accuracy:Q", title="Correct", format=".1%")],
    )
    figures = [
        base.transform_filter(alt.datum.texts == kind)
        .mark_text(dy=shift, color="currentColor")
        .encode(text=alt.Text("accuracy:Q", format=".1%"))
        for kind, shift in ((HELD_OUT, -15), (TRAINING, 17))
    ]
    gaps = base.mark_line(color=INK).encode(detail="name:N")
    return alt.layer(gaps, marks, *figures).properties(height=alt.Step(62))
