"""Charts on a page."""

from typing import Any, cast

import altair as alt
import pandas as pd
import streamlit as st

from offermap.dashboard.charts.names import plain_names, with_safe_names
from offermap.dashboard.charts.parts import Layers
from offermap.dashboard.components.widgets import fingerprint
from offermap.dashboard.session.internals import unvalidated


def show_chart(chart: alt.Chart | Layers, **options: Any) -> Any:
    """As `st.altair_chart`, across the page, and whatever names users have given."""
    return st.altair_chart(unvalidated(with_safe_names(chart)), width="stretch", **options)


def clicked(chart: Layers, selection: str) -> dict[str, Any] | None:
    """Draw a chart, and return the fields of the mark that was clicked. A click is forgotten when the data changes."""
    key = f"{selection}_{fingerprint(cast(pd.DataFrame, chart.data).to_json())}"
    event = show_chart(chart, key=key, on_select="rerun")
    return next(map(plain_names, event["selection"].get(selection, ())), None)
