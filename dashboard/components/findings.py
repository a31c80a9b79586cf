"""The findings that open the Overview page, each a link to the page that bears it out."""

import streamlit as st

from offermap.core.analysis import Analysis
from offermap.dashboard.components.widgets import escape_markdown
from offermap.dashboard.report.statements import statements

# Each topic's page, and an icon.
EVIDENCE = {
    "clusters": ("clusters", "category"),
    "trend": ("trends", "timeline"),
    "occupation": ("offers", "work"),
    "pay": ("pay", "payments"),
    "skills": ("skills", "psychology"),
    "skill_trend": ("trends", "timeline"),
    "employer": ("trends", "apartment"),
    "place": ("trends", "location_on"),
    "labels": ("agreement", "grid_on"),
    "changes": ("clean_up", "rule"),
    "oddity": ("clusters", "warning"),
    "reposts": ("offers", "content_copy"),
}
USUAL_HEIGHT = 200  # pixels, kept free so that the map hardly moves when the findings arrive


@st.fragment(parallel=True)
def show_findings(analysis: Analysis) -> None:
    """The rest of the page does not wait for them: on a large file, they take several seconds at first."""
    with st.skeleton(USUAL_HEIGHT):
        found = statements(analysis, "en")
        with st.container(gap=None, key="findings"):
            for statement in found:
                view, icon = EVIDENCE[statement.topic]
                st.page_link(
                    f"views/{view}.py",
                    label=escape_markdown(statement.headline),
                    icon=f":material/{icon}:",
                    help=escape_markdown(statement.detail),
                    query_params=st.query_params.to_dict(),
                )
