"""What themes run through the offers, and how is a word used in them?"""

import streamlit as st

from offermap.dashboard.components.topics import show_themes
from offermap.dashboard.components.widgets import remembered
from offermap.dashboard.components.words import show_word_explorer
from offermap.dashboard.session import state

SECTIONS = {
    "Words": ("How is a word used, and what goes with it?", show_word_explorer),
    "Topics": ("What themes run through the offers?", show_themes),
}

heading, switch = st.columns([4, 1], vertical_alignment="bottom")
chosen = switch.segmented_control(
    "Look at",
    list(SECTIONS),
    required=True,
    label_visibility="collapsed",
    width="stretch",
    **remembered("words_or_topics", "Words", SECTIONS),
)
question, show = SECTIONS[chosen or "Words"]
heading.title(question)
show(state.current())
