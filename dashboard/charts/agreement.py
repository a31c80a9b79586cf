"""Cross tables that can be read: names written horizontally, a count in each cell, and totals."""

from collections.abc import Sequence
from typing import Any

import altair as alt
import numpy as np
import pandas as pd

from offermap.core.labels.contingency import Contingency
from offermap.dashboard.charts.palette import ACCENT, INK, MUTED, cluster_colour
from offermap.dashboard.charts.parts import Layers, picking

CELL = "cell"  # the selection's name; it gives `row` and `column`, from 0, which are past the last for a total
WIDTH = 900  # where nothing stretches the chart, as in a report
NAMES_SHARE = 0.31  # of the width, for the rows' names
ROW_HEIGHT, HEADING_HEIGHT = 26, 16  # in pixels
DARKEST = 0.7  # the strongest shade on which a count can be read in both themes
CHOSEN = "#f08a24"


def contingency_chart(found: Contingency) -> Layers:
    """The largest labels, down the side, against their clusters. The framed pairs form a diagonal."""
    gathered = found.gathered()
    colours = [cluster_colour(own[0]) if len(own) == 1 else MUTED for own in gathered.columns]
    return cross_table(found.shown(), gathered.paired, ("Label", "Cluster", found.unit.capitalize()), colours)


def cross_table(table: pd.DataFrame, paired: int, titles: tuple[str, str, str], colours: Sequence[str] = ()) -> Layers:
    """Draw a table of counts. The columns' names form a staircase, so that each has a whole line to itself.

    Args:
        table: The counts, indexed both ways by the names to show.
        paired: How many cells of the diagonal to frame.
        titles: What a row, a column and a count are.
        colours: Of each column's marker.
    """
    cells = table_cells(table, paired, colours)
    height = int(cells["bottom"].max()) + 1
    base = alt.Chart(cells)
    across, down = alt.Scale(domain=[0, 1], nice=False), alt.Scale(domain=[height, 0], nice=False)

    def at(x: str, y: str) -> tuple[alt.X, alt.Y]:
        return alt.X(f"{x}:Q", scale=across, axis=None), alt.Y(f"{y}:Q", scale=down, axis=None)

    tooltip = [
        alt.Tooltip("row_name:N", title=titles[0]),
        alt.Tooltip("column_name:N", title=titles[1]),
        alt.Tooltip("count:Q", title=titles[2], format=","),
        alt.Tooltip("of_row:Q", title="Share of the row", format=".0%"),
        alt.Tooltip("of_column:Q", title="Share of the column", format=".0%"),
    ]
    chosen = picking(CELL, "row", "column")
    boxes = base.encode(*at("left", "top"), x2="right:Q", y2="bottom:Q")
    shades = boxes.mark_rect(color=ACCENT, stroke=CHOSEN, cursor="pointer").encode(
        fillOpacity=alt.FillOpacity("shade:Q", scale=None),
        strokeWidth=alt.when(chosen, empty=False).then(alt.value(3)).otherwise(alt.value(0)),
        tooltip=tooltip,
    )
    frames = boxes.transform_filter(alt.datum.framed).mark_rect(filled=False, stroke=INK, strokeWidth=1.5)

    text: dict[str, Any] = {"color": "currentColor", "fontSize": 12, "baseline": "middle"}
    bold = alt.ExprRef("datum.is_total ? 'bold' : 'normal'")
    counts = base.transform_filter(alt.datum["count"] > 0).mark_text(**text, fontWeight=bold, cursor="pointer")
    counts = counts.encode(*at("centre", "middle"), text=alt.Text("count:Q", format=","), tooltip=tooltip)

    room = alt.ExprRef(f"width * {NAMES_SHARE} - 12")
    row_names = base.transform_filter(alt.datum.column == 0).mark_text(**text, align="right", dx=-8, limit=room)
    row_names = row_names.encode(*at("left", "middle"), text="row_name:N", tooltip=tooltip[:1])

    first_row = base.transform_filter(alt.datum.row == 0)
    headings = first_row.transform_filter(alt.datum.column < table.shape[1]).encode(*at("centre", "heading"))
    colour = alt.Color("colour:N", scale=None)
    leaders = headings.mark_rule(opacity=0.6).encode(y2="top:Q", color=colour)
    markers = headings.mark_circle(size=55, opacity=1).encode(color=colour)
    column_names = headings.mark_text(**text, align="right", dx=-8, limit=alt.ExprRef("width * datum.centre - 12"))
    column_names = column_names.encode(text="column_name:N", tooltip=tooltip[1:2])
    total = first_row.transform_filter(alt.datum.column == table.shape[1]).mark_text(**text, dy=-10)
    total = total.encode(*at("centre", "top"), text="column_name:N")

    layers = [shades.add_params(chosen), frames, counts, row_names, leaders, markers, column_names, total]
    return alt.layer(*layers, view=alt.ViewBackground(stroke=None)).properties(width=WIDTH, height=height)


def table_cells(table: pd.DataFrame, paired: int, colours: Sequence[str] = ()) -> pd.DataFrame:
    """One line for each cell, totals included, placed across by a share of the width and down by pixels."""
    rows, columns = table.shape
    counts = np.column_stack([table.to_numpy(), table.to_numpy().sum(axis=1)])
    counts = np.vstack([counts, counts.sum(axis=0)])
    row, column = np.indices(counts.shape).reshape(2, -1)
    count, is_total = counts.ravel(), (row == rows) | (column == columns)
    # Shades follow the counts and not the shares, or a label of one offer would be the darkest.
    shade = np.maximum(DARKEST * np.sqrt(count / max(table.to_numpy().max(), 1)), 0.03)
    width = (1 - NAMES_SHARE) / (columns + 1)
    left, top = NAMES_SHARE + column * width, (columns + 0.25) * HEADING_HEIGHT + row * ROW_HEIGHT
    return pd.DataFrame(
        {
            "row": row,
            "column": column,
            "row_name": np.array([*table.index, "Total"], object)[row],
            "column_name": np.array([*table.columns, "Total"], object)[column],
            "colour": np.array([*(colours or [INK] * columns), INK])[column],
            "count": count,
            "of_row": count / np.maximum(counts[row, -1], 1),
            "of_column": count / np.maximum(counts[-1, column], 1),
            "is_total": is_total,
            "framed": (row == column) & (row < paired),
            "shade": np.where(is_total, 0, shade),
            "left": left + 0.001,
            "centre": left + width / 2,
            "right": left + width - 0.001,
            "top": top + 1,
            "middle": top + ROW_HEIGHT / 2,
            "bottom": top + ROW_HEIGHT - 1,
            "heading": (columns - column - 0.5) * HEADING_HEIGHT,
        }
    )
