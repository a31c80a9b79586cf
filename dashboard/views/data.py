"""What is in this project?"""

import streamlit as st

from offermap.core.phrasing import counted
from offermap.dashboard.components.columns import show_columns
from offermap.dashboard.components.history import show_history
from offermap.dashboard.components.markdown import escape_markdown
from offermap.dashboard.components.new_offers import show_new_offers
from offermap.dashboard.components.preprocessing import show_reading
from offermap.dashboard.components.projects import show_projects
from offermap.dashboard.components.widgets import show_open_tab
from offermap.dashboard.session import state

analysis = state.current()
offers = analysis.offers
st.title("What is in this project?")
st.markdown(
    f"**{escape_markdown(state.project().name)} holds {counted(len(offers), 'offer')}, "
    f"in {counted(len(offers.table.columns), 'column')}.**"
)
sections = {
    "Columns": show_columns,
    "How it was read": show_reading,
    "New offers": show_new_offers,
    "History": show_history,
    "Projects": show_projects,
}
show_open_tab("data_tab", sections, analysis)
