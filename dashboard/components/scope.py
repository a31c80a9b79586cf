"""The sidebar's choice of what the figures count, and of the part of the offers that they are about."""

from collections.abc import Callable, Sequence
from datetime import date

import numpy as np
import streamlit as st

from offermap.core.analysis import Analysis
from offermap.core.cache import derived
from offermap.core.describe.periods import spans_several_days
from offermap.core.describe.scoping import scope_sentence, set_scope
from offermap.core.offers.dates import YEARS
from offermap.core.offers.values import NAME_LENGTH, read_values
from offermap.core.project.refits import cluster_part
from offermap.core.scope import UNITS
from offermap.core.settings import Filter
from offermap.dashboard.components.actions import action_button
from offermap.dashboard.components.markdown import escape_markdown
from offermap.dashboard.components.widgets import bind_widget
from offermap.dashboard.session import state

LISTED_VALUES = 500  # others can be typed
UNIT_HELP = (
    "**Jobs**: the rows of one id count once, and so do one employer's reposts of an advert.  \n"
    "**Rows**: every row of the file counts.  \n"
    "**Positions**: the number of people sought, where the file gives it."
)


def show_scope(analysis: Analysis) -> None:
    """Nothing here clusters the offers again, but for the last button."""
    scope, columns = analysis.scope, analysis.offers.columns
    st.segmented_control(
        "Count",
        [unit for unit in UNITS if unit != "positions" or columns.positions],
        format_func=lambda unit: unit.capitalize(),
        required=True,
        width="stretch",
        help=UNIT_HELP,
        **bind_widget("unit", scope.unit, lambda unit: state.act(set_scope, unit=unit)),
    )
    with st.expander("Look at a part"):
        st.caption("Every page follows, with the same clusters.")
        if spans_several_days(analysis):
            _show_period(analysis)
        always = [columns.company] if columns.company else []
        show_filters(analysis, scope.filters, "scope", lambda filters: state.act(set_scope, filters=filters), always)
        if scope.filters:
            hint = "Finds new clusters among the offers with these values. The period stays a way of looking."
            action_button("Cluster only these offers", cluster_part, key="cluster_part", help=hint)


def show_scope_line(analysis: Analysis) -> None:
    """Above every page: what its figures are about, and the way back to the whole file."""
    sentence = escape_markdown(scope_sentence(analysis))
    with st.container(horizontal=True, vertical_alignment="center", key="scope_line"):
        if analysis.scope.is_whole:
            st.caption(sentence)
            return
        st.markdown(f":primary-background[:material/filter_alt: {sentence}]", width="content")
        action_button("Show all", set_scope, None, [], [None, None], key="show_all", type="tertiary")


def show_filters(
    analysis: Analysis,
    filters: Sequence[Filter],
    key: str,
    on_change: Callable[[list[Filter]], object],
    always: Sequence[str] = (),
) -> None:
    """A choice of values for the columns that are `always` shown, for those filtered on, and for one more."""
    chosen = {kept.column: kept.values for kept in filters}

    def show_values(column: str) -> None:
        def change(values: list[str]) -> None:
            on_change([Filter(name, tuple(kept)) for name, kept in (chosen | {column: values}).items() if kept])

        st.multiselect(
            f"Keep where {escape_markdown(column)} is",
            list(dict.fromkeys([*_commonest_values(analysis, column), *chosen.get(column, ())])),
            format_func=lambda value: value or "(empty)",
            accept_new_options=True,
            placeholder="Choose or type values",
            **bind_widget(f"{key}_on_{column}", list(chosen.get(column, ())), change),
        )

    for column in always:
        show_values(column)
    others = [name for name in analysis.offers.table.columns if name not in always]
    added = st.selectbox("Filter by a column", others, index=None, key=f"{key}_column")
    for column in dict.fromkeys([*chosen, added or ""]):
        if column in others:
            show_values(column)


def _show_period(analysis: Analysis) -> None:
    period, dates = analysis.scope.period, analysis.offers.dates
    ends = {"From": np.nanmin(dates), "To": np.nanmax(dates)}
    for end, (label, limit) in enumerate(ends.items()):

        def change(day: date | None, end: int = end, limit: np.datetime64 = limit) -> None:
            days = list(period)
            days[end] = None if day in (None, limit.item()) else str(day)
            state.act(set_scope, period=days)

        st.date_input(
            label,
            value=None,
            min_value=date(YEARS[0], 1, 1),
            max_value=date(YEARS[1], 1, 1),
            format="YYYY-MM-DD",
            **bind_widget(f"period_{label}", date.fromisoformat(period[end] or str(limit)), change),
        )


@derived("offers")
def _commonest_values(analysis: Analysis, column: str) -> list[str]:
    """A value that was cut short would match no cell."""
    values = read_values(analysis.offers.text(column))
    whole = [value for value in values.categories[:LISTED_VALUES] if len(value) < NAME_LENGTH - 1]
    return [*whole, ""] if values.isna().any() else whole
