"""The choice of how to group the offers, among all that the file can feed."""

import streamlit as st

from offermap.core.analysis import Analysis
from offermap.core.describe.grouping import COLUMN
from offermap.core.describe.periods import spans_several_days
from offermap.core.offers.columns import TEXT_ROLES
from offermap.dashboard.components.widgets import remembered

# A column in one of these roles holds no groups, or is offered under the role's own name.
SPOKEN_FOR = (*TEXT_ROLES, "id", "label", "company", "date")
NO_GROUPS = "No offer has a value there. Choose another grouping."


def choose_grouping(analysis: Analysis, key: str, default: str = "cluster") -> str:
    """What to pass to `group_by`. The choice is remembered under `key`."""
    columns, has_dates = analysis.offers.columns, spans_several_days(analysis)
    named = {
        "cluster": "Cluster",
        "subcluster": "Sub-cluster",
        "label": len(analysis.labels.categories) and "Label",
        "family": "Job family",
        "occupation": "Occupation",
        "employer": columns.company and "Employer",
        "place": columns.place and "Place",
        "month": has_dates and "Month",
        "quarter": has_dates and "Quarter",
    }
    taken = {columns.place, *(name for role in SPOKEN_FOR for name in columns.of(role))}
    titles = {by: title for by, title in named.items() if title}
    titles |= {COLUMN + name: f"Column “{name}”" for name in analysis.offers.table.columns if name not in taken}
    return st.selectbox(
        "Group offers by", list(titles), format_func=titles.__getitem__, width=260, **remembered(key, default, titles)
    )
