"""A word's neighbours."""

import altair as alt
import numpy as np
import pandas as pd

from offermap.dashboard.charts.palette import ACCENT, cluster_colour
from offermap.dashboard.charts.parts import Layers, picking

NEIGHBOUR = "neighbour"  # the selection's name; it gives `word`
SIDES = {"paradigmatic": (-1, "Used like it"), "syntagmatic": (1, "Goes with it")}
NEAREST, FARTHEST = 0.25, 0.62  # from the centre, in half widths; the rest is left for the labels
ROW = 26


def neighbour_fan(word: str, related: pd.DataFrame) -> Layers:
    """The word in the middle, and each row's `word` on its `relation`'s side: the higher its `score`, the nearer."""
    by_side = related.groupby("relation")["score"]
    rank, strength = by_side.cumcount(), related["score"] / by_side.transform("max")
    side = related["relation"].map(lambda relation: SIDES[relation][0])
    marks = pd.DataFrame(
        {
            "word": related["word"],
            "strength": strength,
            "side": side,
            "x": side * (FARTHEST - (FARTHEST - NEAREST) * strength),
            "y": (rank + 1) // 2 * np.where(rank % 2, 1, -1),  # the best in the middle, the others above and below
        }
    )
    reach = int(marks["y"].abs().max()) + 1
    x = alt.X("x:Q", scale=alt.Scale(domain=[-1, 1], nice=False), axis=None)
    y = alt.Y("y:Q", scale=alt.Scale(domain=[-reach, reach + 1], nice=False), axis=None)
    colours = alt.Scale(domain=[-1, 1], range=[ACCENT, cluster_colour(2)])
    base = alt.Chart(marks).encode(
        x,
        y,
        tooltip=[alt.Tooltip("word:N", title="Word"), alt.Tooltip("strength:Q", title="Of the best", format=".0%")],
    )
    coloured = base.encode(color=alt.Color("side:N", scale=colours, legend=None))
    spokes = coloured.transform_calculate(x2="datum.side * 0.13", y2="0").mark_rule(opacity=0.35)
    labels = base.mark_text(
        align=alt.ExprRef("datum.side < 0 ? 'right' : 'left'"),
        dx=alt.ExprRef("datum.side * 12"),
        fontSize=14,
        limit=190,
        color="currentColor",
        cursor="pointer",
    ).encode(text="word:N")
    dots = coloured.mark_circle(opacity=1, cursor="pointer").encode(
        size=alt.Size("strength:Q", scale=alt.Scale(domain=[0, 1], range=[40, 220]), legend=None)
    )
    headings = [(word, 0, 0), *((text, side * 0.5, reach + 0.5) for side, text in SIDES.values())]
    notes = alt.Chart(pd.DataFrame(headings, columns=["text", "x", "y"])).encode(x, y, text="text:N")
    return alt.layer(
        spokes.encode(x2="x2:Q", y2="y2:Q"),
        dots,
        labels.add_params(picking(NEIGHBOUR, "word")),
        notes.transform_calculate(text="datum.x ? datum.text : split(datum.text, ' ')").mark_text(
            fontSize=15, fontWeight="bold", color="currentColor", limit=150
        ),
        data=marks,
    ).properties(height=ROW * (2 * reach + 1))
