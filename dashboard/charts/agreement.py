"""The table of labels against clusters, as a heat map."""

from collections.abc import Mapping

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
    across = alt.Axis(orient="top", labelAngle=-90, labelLimit=260, labelOverlap=False, labelBaseline="middle")
    down = alt.Axis(labelLimit=340, labelOverlap=False)
    grid = alt.Chart(cells).encode(
        x=alt.X("label:N", title=None, scale=alt.Scale(domain=labels), axis=across),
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
