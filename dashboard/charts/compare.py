"""The comparison's figures: a score against the number of dimensions, and heat maps."""

import altair as alt
import pandas as pd

from offermap.core.settings import DISSIMILARITIES, PAPER_METHODS
from offermap.core.study.verdict import name_of
from offermap.dashboard.charts.palette import ACCENT, INK, label_scale
from offermap.dashboard.charts.parts import names_axis, picking

SETTING = "setting"  # the selection's name; it gives `row`, in the study's table
SHAPES = ["circle", "square", "triangle-up", "diamond"]


def curves(table: pd.DataFrame, score: str, title: str) -> alt.LayerChart:
    """The paper's figure, with the recommended method as a level line if the table has it."""
    named = pd.DataFrame(
        {
            "row": table.index,
            "method": table.method.map(name_of),
            "dissimilarity": table.dissimilarity.map(name_of),
            "dimensions": table.dimensions,
            "score": table[score].round(4),
        }
    ).dropna()
    recommended = named.method == name_of("recommended")
    methods, dissimilarities = ([name_of(name) for name in names] for names in (PAPER_METHODS, DISSIMILARITIES))
    height = alt.Y("score:Q", title=title, scale=alt.Scale(zero=False))
    paper = alt.Chart(named[~recommended]).encode(
        x=alt.X("dimensions:Q", title="Number of dimensions", axis=alt.Axis(tickMinStep=1, tickCount=10)),
        y=height,
        color=alt.Color("method:N", title="Method", scale=label_scale(methods)),
    )
    dashes = alt.Scale(domain=dissimilarities, range=[[1, 0], [4, 4]])
    legend = alt.Legend(symbolType="stroke", symbolStrokeColor=INK, symbolSize=500)
    lines = paper.mark_line(strokeWidth=1.8).encode(
        strokeDash=alt.StrokeDash("dissimilarity:N", title="Distance", scale=dashes, legend=legend),
        color=alt.Color("method:N", scale=label_scale(methods), legend=None),
    )
    points = paper.mark_point(filled=True, size=50, opacity=1, cursor="pointer").encode(
        shape=alt.Shape("method:N", title="Method", scale=alt.Scale(domain=methods, range=SHAPES)),
        tooltip=[
            alt.Tooltip("method:N", title="Method"),
            alt.Tooltip("dissimilarity:N", title="Distance"),
            alt.Tooltip("dimensions:Q", title="Dimensions"),
            alt.Tooltip("score:Q", title=title, format=".3f"),
        ],
    )
    level = alt.Chart(named[recommended]).encode(y=height)
    rule = level.mark_rule(color="currentColor", strokeWidth=2)
    name = level.mark_text(color="currentColor", align="right", dy=-9, x="width").encode(text="method:N")
    return alt.LayerChart(layer=[lines, points, rule, name]).resolve_scale(color="independent", shape="independent")


def selectable(chart: alt.LayerChart) -> alt.LayerChart:
    """The same chart, in which a click on a mark of the second layer chooses its row."""
    first, marks, *others = chart.layer
    marks = marks.add_params(picking(SETTING, "row"))
    return alt.LayerChart(layer=[first, marks, *others], resolve=chart.resolve)


def grid_of(cells: pd.DataFrame, title: str, down: str | None = None, across: str | None = None) -> alt.LayerChart:
    """`cells` has `down`, `across` and `value`; rows and columns keep their order."""
    top = names_axis(180, orient="top", labelAngle=0, labelExpr="split(datum.label, ', ')")
    side = names_axis(320)
    grid = alt.Chart(cells).encode(
        x=alt.X("across:N", title=across, sort=cells.across.unique().tolist(), axis=top),
        y=alt.Y("down:N", title=down, sort=cells.down.unique().tolist(), axis=side),
        tooltip=[alt.Tooltip("value:Q", title=title, format=".3f")],
    )
    scale = alt.Scale(zero=False, range=[0.05, 0.7])
    shades = grid.mark_rect(color=ACCENT).encode(fillOpacity=alt.FillOpacity("value:Q", scale=scale, legend=None))
    figures = grid.mark_text(color="currentColor").encode(text=alt.Text("value:Q", format=".2f"))
    return alt.LayerChart(layer=[shades, figures], height=alt.Step(32))
