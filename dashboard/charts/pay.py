"""Each group's median pay, on the range that holds the middle half of its offers."""

import altair as alt
import pandas as pd

from offermap.core.phrasing import counted
from offermap.dashboard.charts.counts import BAR
from offermap.dashboard.charts.palette import ACCENT
from offermap.dashboard.charts.parts import Layers, names_down, picking

HEADINGS = {
    "stating": "With pay",
    "lower_quartile": "A quarter pay under",
    "median": "Median",
    "upper_quartile": "A quarter pay over",
}


def money(amount: float, currency: str) -> str:
    return f"{amount:,.0f} {currency}".strip()


def pay_ranges(table: pd.DataFrame, currency: str, unit: str, colours: alt.Scale | None = None) -> Layers:
    """One line for each row of `pay_by_group`, in the order given."""
    notes = []
    for row in table.itertuples():
        part = f"{row.stating:,} of " if row.stating < row.size else ""
        notes.append(f"{row.median:,.0f} · {part}{counted(row.size, unit.removesuffix('s'))}")
    ranges = table.rename_axis("name").reset_index().assign(note=notes)
    room = alt.Scale(domain=[0, 1.35 * float(table["upper_quartile"].max())], nice=False)
    base = alt.Chart(ranges).encode(
        names_down("name"),
        tooltip=[
            alt.Tooltip("name:N", title="Name"),
            *(alt.Tooltip(f"{name}:Q", title=title, format=",.0f") for name, title in HEADINGS.items()),
        ],
    )
    picked = picking(BAR, "name")
    title = f"Pay for a full-time year{f', in {currency}' if currency else ''}"
    bars = base.mark_bar(height=12, cornerRadius=6, cursor="pointer").encode(
        alt.X("lower_quartile:Q", title=title, scale=room, axis=alt.Axis(format=",.0f", tickCount=6)),
        x2="upper_quartile:Q",
        color=alt.Color("name:N", scale=colours, legend=None) if colours else alt.value(ACCENT),
        fillOpacity=alt.when(picked).then(alt.value(0.7)).otherwise(alt.value(0.25)),
    )
    medians = base.mark_tick(thickness=3, size=18, color="currentColor", opacity=1, cursor="pointer").encode(
        x="median:Q"
    )
    figures = base.mark_text(align="left", dx=8, color="currentColor").encode(x="upper_quartile:Q", text="note:N")
    return alt.layer(bars.add_params(picked), medians, figures).properties(height=alt.Step(28))
