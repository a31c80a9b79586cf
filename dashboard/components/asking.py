"""Pieces shared by the search, and by the Words and topics page."""

from collections.abc import Iterable, Sequence

import streamlit as st

from offermap.core.analysis import Analysis
from offermap.core.describe.description import characteristic_terms
from offermap.dashboard.components.markdown import escape_markdown

EXAMPLES = 5


def suggest(label: str, texts: Iterable[str], box: str, notes: Sequence[str] = ()) -> None:
    """One button for each text, which types it in the box with that key."""
    if not (texts := list(dict.fromkeys(texts))):
        return
    with st.container(horizontal=True, vertical_alignment="center"):
        st.caption(label, width="content")
        for place, text in enumerate(texts):
            shown = escape_markdown(text) + (f" :gray[{notes[place]}]" if notes else "")
            st.button(shown, key=f"{box}_{label}_{place}", on_click=type_in, args=(box, text))


def type_in(box: str, text: str) -> None:
    st.session_state[box] = text


def example_words(analysis: Analysis) -> list[str]:
    """The most telling term of a few clusters, so that each is sure to be in the offers."""
    leading = (term for terms in characteristic_terms(analysis).values() for term in terms["term"][:1])
    return list(dict.fromkeys(leading))[:EXAMPLES]
