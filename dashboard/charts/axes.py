"""The scree plot."""

import altair as alt
import pandas as pd

from offermap.dashboard.charts.palette import ACCENT, MUTED


def scree_chart(axes: pd.DataFrame) -> alt.Chart:
    """axes: axis, share, cumulative, shown."""
    return (
        alt.Chart(axes, height=220)
        .mark_bar()
        .encode(
            alt.X("axis:O", title="Axis", axis=alt.Axis(labelAngle=0, labelOverlap=True, labelSeparation=6)),
            alt.Y("share:Q", title="Share of the inertia", axis=alt.Axis(format=".1~%")),
            color=alt.when("datum.shown").then(alt.value(ACCENT)).otherwise(alt.value(MUTED)),
            tooltip=[
                alt.Tooltip("axis:O", title="Axis"),
                alt.Tooltip("share:Q", title="Its share", format=".2%"),
                alt.Tooltip("cumulative:Q", title="With the axes before it", format=".1%"),
            ],
        )
    )
