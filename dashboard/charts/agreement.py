"""The table of labels against clusters, as a heat map."""

import textwrap
from collections.abc import Mapping
from itertools import count

import altair as alt
import numpy as np
import pandas as pd

from offermap.core.clusters.agreement import Agreement
from offermap.dashboard.charts.palette import ACCENT, INK

MOST_LABELS, MOST_CLUSTERS = 40, 60
LEGIBLE_COLUMNS = 20  # beyond it, a cell is too narrow for its count
CELL = "cell"  # the selection's name; it gives `label` and `cluster`


def agreement_cells(agreement: Agreement, names: Mapping[int, str]) -> pd.DataFrame:
    """One row for each cell of the table's top left corner, where the largest matched pairs are."""
    table = agreement.table
    counts = table.to_numpy()
    labels, clusters = np.indices(counts[:MOST_LABELS, :MOST_CLUSTERS].shape).reshape(2, -1)
    offers = counts[labels, clusters]
    return pd.DataFrame(
        {
            "label": table.index[labels],
            "cluster": table.columns[clusters],
            "name": table.columns[clusters].map(names),
            "offers": offers,
            "of_label": offers / counts.sum(axis=1)[labels],
            "of_cluster": offers / counts.sum(axis=0)[clusters],
            "matched": (labels == clusters) & (labels < agreement.matched),
        }
    )


def heat_map(cells: pd.DataFrame) -> alt.LayerChart | alt.FacetChart:
    """Clusters down the side and labels across the top, with the matched pairs framed."""
    labels, names = cells["label"].unique().tolist(), cells["name"].unique().tolist()
    legible = len(labels) <= LEGIBLE_COLUMNS
    headings = {label: _heading(label, lines=max(1, min(3, 36 // len(labels)))) for label in labels}
    across = alt.Axis(
        orient="top",
        labelExpr="split(datum.value, '\\n')",
        labelAngle=-90,
        labelBaseline="middle",
        labelOffset=alt.ExprRef("-6 * (length(split(datum.value, '\\n')) - 1)"),
        labelLineHeight=12,
        labelLimit=340,
        labelFlush=False,
        labelOverlap=False,
    )
    down = alt.Axis(labelLimit=400, labelFlush=False, labelOverlap=False)
    grid = alt.Chart(cells.assign(heading=cells["label"].map(headings))).encode(
        x=alt.X("heading:N", title=None, scale=alt.Scale(domain=list(headings.values())), axis=across),
        y=alt.Y("name:N", title=None, scale=alt.Scale(domain=names), axis=down),
        tooltip=[
            alt.Tooltip("label:N", title="Label"),
            alt.Tooltip("name:N", title="Cluster"),
            alt.Tooltip("offers:Q", title="Offers", format=","),
            alt.Tooltip("of_label:Q", title="Share of the label", format=".0%"),
            alt.Tooltip("of_cluster:Q", title="Share of the cluster", format=".0%"),
        ],
    )
    chosen = alt.selection_point(name=CELL, fields=["label", "cluster"], toggle=False)
    shades = (
        grid.mark_rect(color=ACCENT, stroke="#f08a24", cursor="pointer")
        .encode(
            fillOpacity=alt.FillOpacity("of_label:Q", scale=alt.Scale(domain=[0, 1], range=[0.04, 0.9]), legend=None),
            strokeWidth=alt.when(chosen, empty=False).then(alt.value(3)).otherwise(alt.value(0)),
        )
        .add_params(chosen)
    )
    frames = grid.transform_filter(alt.datum.matched).mark_rect(filled=False, stroke=INK, strokeWidth=1.5)
    counts = grid.transform_filter(alt.datum.offers > 0).mark_text(color="currentColor", fontSize=11, cursor="pointer")
    layers = [shades, frames, *([counts.encode(text=alt.Text("offers:Q", format=","))] if legible else [])]
    return alt.layer(*layers).properties(height=alt.Step(30 if len(names) <= 15 else 20))


def _heading(label: str, lines: int) -> str:
    """The label on at most that many lines, as short as its words allow."""
    wrappings = (textwrap.wrap(label, width, break_long_words=False) for width in count(max(16, len(label) // lines)))
    return "\n".join(next(wrapped for wrapped in wrappings if len(wrapped) <= lines))
