"""What do I send my manager?"""

from functools import partial
from pathlib import Path

import streamlit as st

from offermap.core.project.recognition import SUFFIX
from offermap.core.project.storage import analysis_bytes
from offermap.dashboard.components.files import file_download, table_download
from offermap.dashboard.components.widgets import remembered
from offermap.dashboard.report.files import report_bytes
from offermap.dashboard.report.wording import LANGUAGES, default_language
from offermap.dashboard.session import state

TO_SEND = {
    "report": (".html", "To read or print. Two pages of findings, then each cluster. It opens in any browser."),
    "deck": (".pptx", "To present in PowerPoint. A slide for each finding and cluster, with charts that you can edit."),
    "workbook": (".xlsx", "To explore in Excel. The clusters, skills, pay, trends and labels, and all your rows."),
}

analysis = state.current()
stem = Path(analysis.offers.name).stem
st.title("What do I send my manager?")
st.markdown("**The same findings and figures, in three forms.**")

choice = remembered("report_language", default_language(analysis), LANGUAGES)
language = st.segmented_control("Language", LANGUAGES, required=True, format_func=LANGUAGES.__getitem__, **choice)
for column, (name, (suffix, use)) in zip(st.columns(len(TO_SEND)), TO_SEND.items(), strict=True):
    with column.container(border=True, height="stretch", vertical_alignment="distribute"):
        st.markdown(f"### The {name}\n{use}")
        make = partial(report_bytes, analysis, suffix, language)
        file_download(f"Download the {name}", make, f"{stem}-{name}{suffix}", type="primary", width="stretch")

st.subheader("To carry on elsewhere")
with st.container(horizontal=True):
    table_download("Your rows, with their clusters", analysis.table, f"{stem}-clusters")
    file_download("Save the analysis", lambda: analysis_bytes(analysis), stem + SUFFIX)
st.caption(
    "Your project saves itself. The saved analysis is a copy for a colleague, who opens it in the sidebar: "
    "it holds all the offers, the settings and your edits."
)
