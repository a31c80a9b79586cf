"""What do I keep, and what do I send my manager?"""

from pathlib import Path

import streamlit as st

from offermap.dashboard import state
from offermap.dashboard.widgets import table_download

analysis = state.current()
st.title("Save and share")
table_download("Every offer with its cluster", analysis.table, f"{Path(analysis.offers.name).stem}-clusters")
