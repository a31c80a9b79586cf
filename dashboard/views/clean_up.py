"""Which categories and labels should change?"""

from pathlib import Path

import streamlit as st

from offermap.core.labels.classification import labelled_table
from offermap.core.labels.cleaning import mapping_sheet
from offermap.dashboard.components.categories import show_categories
from offermap.dashboard.components.files import table_download
from offermap.dashboard.components.review import show_decisions, show_doubts, show_missing
from offermap.dashboard.components.widgets import show_open_tab
from offermap.dashboard.session import state

SECTIONS = {
    "Categories": show_categories,
    "Doubtful labels": show_doubts,
    "Missing labels": show_missing,
    "Your decisions": show_decisions,
}

analysis = state.current()
st.title("Which labels should change?")
show_open_tab("clean_up_tab", SECTIONS, analysis)
table_download(
    "Download your file with the cleaned labels",
    lambda: labelled_table(analysis),
    f"{Path(analysis.offers.name).stem}-labels",
    lambda: mapping_sheet(analysis),
)
