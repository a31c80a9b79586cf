"""The findings that open the Overview page, each with a link to its evidence."""

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from offermap.core.analysis import Analysis
from offermap.dashboard.components.markdown import escape_markdown
from offermap.dashboard.components.widgets import OPEN_TAB
from offermap.dashboard.report.content import Report

# For each topic: its link's label, its page, and any tab to open there.
EVIDENCE = {
    "clusters": ("Clusters", "clusters", ""),
    "trend": ("Trends", "trends", ""),
    "occupation": ("Occupations", "offers", "Occupations"),
    "pay": ("Pay", "pay", ""),
    "skills": ("Skills", "skills", ""),
    "skill_trend": ("Trends", "trends", ""),
    "employer": ("Employers", "trends", "Who hires for what"),
    "place": ("Places", "trends", "Who hires for what"),
    "labels": ("Agreement", "agreement", ""),
    "changes": ("Clean up", "clean_up", ""),
    "doubts": ("Clean up", "clean_up", "Doubtful labels"),
    "oddity": ("Clusters", "clusters", ""),
    "reposts": ("Reposts", "offers", "Reposts"),
}
USUAL_HEIGHT = 245  # pixels, kept free so that the map hardly moves when the findings arrive
STYLE = """<style>
.st-key-findings [data-testid=stHorizontalBlock] {border-top: 1px solid #80808030; padding: 2px 0; margin: 0}
.st-key-findings [data-testid=stHorizontalBlock] * {margin-block: 0; line-height: 1.5rem}
.st-key-findings [data-testid=stText] {opacity: 0.75; font-size: 0.875rem}
</style>"""


def findings_slot() -> DeltaGenerator:
    """Room for the findings, to be filled once the map is drawn: on a large file they take seconds at first."""
    st.html(STYLE)
    return st.skeleton(USUAL_HEIGHT)


def show_findings(analysis: Analysis, slot: DeltaGenerator) -> None:
    report = Report(analysis, "en")
    with slot.container(gap=None, key="findings"):
        st.text(report.origin)
        for statement in report.statements:
            label, view, tab = EVIDENCE["doubts" if "doubtful" in statement.facts else statement.topic]
            address = st.query_params.to_dict() | ({OPEN_TAB: tab} if tab else {})
            with st.container(horizontal=True, wrap=False, vertical_alignment="center"):
                st.markdown(escape_markdown(statement.headline), width="stretch")
                st.page_link(f"views/{view}.py", label=f":primary[{label} →]", query_params=address)
