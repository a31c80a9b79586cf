"""What do I keep, and what do I send my manager?"""

from pathlib import Path

import streamlit as st

from offermap.core.project.storage import SUFFIX, analysis_bytes
from offermap.dashboard.components.widgets import counted, file_download, table_download
from offermap.dashboard.report.html import report_html
from offermap.dashboard.session import state

analysis = state.current()
stem = Path(analysis.offers.name).stem
st.title("What do I keep or send?")
st.markdown("**A report for a colleague, a table for a spreadsheet, or the whole analysis for another day.**")

with st.container(border=True):
    st.subheader("The report")
    st.markdown(
        "One page that opens offline in any browser: the summary, the map, each cluster, the agreement and the "
        "settings. It quotes titles and sentences from the offers."
    )
    file_download("Download the report", lambda: report_html(analysis), f"{stem}-report.html", type="primary")

with st.container(border=True):
    st.subheader("The results")
    st.markdown(
        "Every row and column of your file, then each offer's cluster, its group of reposts and any label that you "
        "reviewed. An offer with no cluster has the reason instead."
    )
    table_download(counted(len(analysis.offers), "offer"), analysis.table, f"{stem}-clusters")

with st.container(border=True):
    st.subheader("The analysis")
    st.markdown(
        f"All the offers, the settings, the clusters, {counted(len(analysis.partition.edits), 'edit')} and "
        f"{counted(len(analysis.decisions), 'reviewed label')}, in one file. Your project saves itself: "
        "this copy is for a colleague, who opens it in the sidebar."
    )
    file_download("Save the analysis", lambda: analysis_bytes(analysis), stem + SUFFIX)
