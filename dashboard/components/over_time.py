"""The lines of the Trends page, and the table of what rises and falls."""

import numpy as np
import pandas as pd
import streamlit as st

from offermap.core.analysis import Analysis
from offermap.core.describe import trends
from offermap.core.describe.grouping import group_by
from offermap.core.describe.periods import PERIODS, natural_period
from offermap.core.phrasing import counted
from offermap.core.scope import day_in_words
from offermap.dashboard.charts.trends import POINT, kind_colours, trend_lines, volume_bars
from offermap.dashboard.components.charts import clicked, show_chart
from offermap.dashboard.components.contrasts import choose_kinds, show_behind
from offermap.dashboard.components.files import table_download
from offermap.dashboard.components.tables import count_column, table_height
from offermap.dashboard.components.widgets import fingerprint, remembered

LINES = 5  # at first; more are hard to tell apart
TREND_MARKS = {trends.RISING: "▲ rising", trends.FALLING: "▼ falling", trends.NO_TREND: trends.NO_TREND}


def show_over_time(analysis: Analysis) -> None:
    unit = analysis.scope.unit
    with st.container(horizontal=True, gap="medium"):
        of = choose_kinds(analysis, "trends_of")
        every = st.segmented_control("By", PERIODS, required=True, **remembered("every", natural_period(analysis)))
        measure = st.segmented_control("As a", ("share", "count"), required=True, **remembered("measure", "share"))
    table, found = trends.trend_table(analysis, every, of), trends.changes(analysis, of)
    sizes = table.groupby("name")["count"].sum().sort_values(ascending=False, kind="stable")
    options = list(dict.fromkeys([*trends.moving(analysis, of)["name"], *sizes.index[sizes > 0]]))
    first = options[: np.clip(len(trends.moving(analysis, of)), LINES - 2, LINES)]
    names = st.multiselect("Lines", options, first, key=f"lines_{fingerprint(str((first, sorted(options))))}")

    if names:
        _show_lines(analysis, table[table["name"].isin(names)], every, of, measure)
    st.caption(
        f"All {unit}, by {every}. An export of open offers has lost the older ones, so trust shares over counts."
    )
    show_chart(volume_bars(trends.readable(table), unit))
    if len(found):
        _show_changes(found)
    table_download(f"Every {every}'s figures", lambda: trends.trends(analysis, every, of), "trends")


def _show_lines(analysis: Analysis, table: pd.DataFrame, every: str, of: str, measure: str) -> None:
    unit, shown = analysis.scope.unit, trends.readable(table)
    colours = kind_colours(analysis, of, table["name"].unique().tolist())
    title = f"Share of {unit}" if measure == "share" else unit.capitalize()
    point = clicked(trend_lines(shown, colours, title, measure, unit), POINT)

    notes = ["Click a point to list its offers."]
    if shown["incomplete"].any():
        notes.append(f"A dashed line runs to a {every} that is incomplete.")
    if thin := table["period"].nunique() - shown.dropna(subset="share")["period"].nunique():
        notes.append(f"No share is drawn for {counted(thin, every)} with too few {unit} to make a line.")
    st.caption(" ".join([*notes, *trends.undated_notices(analysis)]))
    if point:
        show_behind(analysis, of, point["name"], group_by(analysis, every), point["period"])


def _show_changes(found: pd.DataFrame) -> None:
    st.subheader("What rises and what falls")
    first = found.iloc[0]
    st.caption(
        f"The {first.all_before:,} jobs before {day_in_words(first.since)}, against the {first.all_since:,} since. "
        "A change is a trend if it is too large to be chance, and does not come from one employer alone."
    )
    columns = {
        "name": st.column_config.TextColumn("Name", width=300),
        "trend": st.column_config.TextColumn("Trend"),
        "share_before": st.column_config.NumberColumn("Share before", format="%.0f%%"),
        "share_since": st.column_config.NumberColumn("Share since", format="%.0f%%"),
        "jobs_before": count_column("Jobs before"),
        "jobs_since": count_column("Jobs since"),
    }
    verdicts = ("a burst at " + found["due_to"]).fillna(found["trend"].map(TREND_MARKS))
    shown = found.assign(trend=verdicts, **found.filter(like="share_") * 100)
    st.dataframe(shown[list(columns)], hide_index=True, column_config=columns, height=table_height(len(shown)))
