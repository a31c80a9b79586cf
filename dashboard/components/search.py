"""The search of the Offers page: which offers are like these words, this offer or this CV?"""

from html import escape

import numpy as np
import pandas as pd
import streamlit as st

from offermap.core.analysis import Analysis
from offermap.core.errors import OffermapError
from offermap.core.phrasing import counted
from offermap.core.words.index import Index, build_index
from offermap.core.words.queries import UnknownWords, typed_words
from offermap.core.words.search import search, with_input
from offermap.dashboard.charts.listing import headlines, highlighted
from offermap.dashboard.components.asking import suggest, type_in
from offermap.dashboard.components.files import table_download
from offermap.dashboard.components.maps import show_highlight_map
from offermap.dashboard.components.markdown import escape_markdown
from offermap.dashboard.components.reader import show_offers
from offermap.dashboard.components.widgets import show_open_tab

BOX = "search_query"
BOX_HEIGHT = 96
FOUND, CARDS = 50, 10
RANKINGS = {"both": "Both", "meaning": "Meaning", "words": "Words"}
RANKING_HELP = (
    "**Words** favours offers that use your rarest words. **Meaning** favours offers about "
    "the same kind of job, whatever their words. Labels play no part."
)


def ask() -> str:
    """Draw the search box, and return what it holds."""
    with st.container(horizontal=True, vertical_alignment="bottom"):
        query = st.text_area(
            "Search for a job or a skill, or paste a whole offer or CV",
            key=BOX,
            persist_state="session",
            height=BOX_HEIGHT,
            placeholder="An offer can match without using the same words",
        )
        st.button("Search", type="primary", icon=":material/search:")  # leaving the box is what sends it
    return query.strip()


def show_cards(index: Index, found: pd.DataFrame, query: str) -> None:
    analysis, words = index.analysis, typed_words(query)
    if len(found) > CARDS:
        st.caption(f"The best {CARDS}. The table and the map show {len(found)}.")
    found = found.head(CARDS)
    for (row, offer), headline in zip(found.iterrows(), headlines(analysis, found.index.to_numpy()), strict=True):
        passage = highlighted(offer["passage"], words, analysis.corpus.vocabulary.language)
        facts = {"Cluster": offer["cluster_name"], "Label": offer["label"]}
        about = " · ".join(f"{name}: {value}" for name, value in facts.items() if pd.notna(value))
        with st.container(border=True, gap="xsmall"):
            text, switch = st.columns([7, 1], vertical_alignment="center")
            text.html(f"<b>{escape(headline)}</b><br>{passage}<br><small>{escape(about)}</small>")
            if switch.toggle("Read", key=f"read_{row}"):
                show_offers(analysis, np.array([row]), key=f"found_{row}", marked=words)


def show_table(index: Index, found: pd.DataFrame, query: str) -> None:
    extra = pd.DataFrame({"Score": found["score"].round(2)})
    show_offers(index.analysis, found.index.to_numpy(), key="found", extra=extra, marked=typed_words(query))
    table_download("These offers", lambda: with_input(index, found), "search")


def show_results(index: Index, query: str) -> None:
    analysis = index.analysis
    left, middle, right = st.columns(3)
    ranking = left.radio(
        "Rank by", list(RANKINGS), format_func=RANKINGS.__getitem__, horizontal=True, help=RANKING_HELP
    )
    clusters = middle.multiselect("Clusters", analysis.names, format_func=analysis.names.__getitem__, placeholder="All")
    known = list(analysis.labels.categories)
    labels = right.multiselect("Labels", known, placeholder="All") if known else []
    reposts = analysis.scope.unit == "rows"
    found = search(index, query, FOUND, ranking=ranking, clusters=clusters, labels=labels, reposts=reposts)
    for notice in found.attrs["notices"]:
        st.info(escape_markdown(notice))
    if found.empty:
        st.info("No offer matches among these clusters and labels. Remove one of the filters.")
        return
    best = escape_markdown(headlines(analysis, found.index.to_numpy()[:1])[0])
    st.markdown(f"**The best match is “{best}”.** {_how_many_hold(found)}")
    sections = {
        "Best offers": lambda: show_cards(index, found, query),
        "On the map": lambda: show_highlight_map(analysis, found.index.to_numpy()),
        "Table": lambda: show_table(index, found, query),
    }
    show_open_tab("search_tab", sections)


def _how_many_hold(found: pd.DataFrame) -> str:
    if found.attrs["notices"]:
        return "No offer holds all your words."
    holding = int(found["holds_every_word"].sum())
    if holding == len(found) > 1:
        return f"The {holding} closest offers hold all your words."
    verb = "hold" if holding > 1 else "holds"
    return f"Of the {counted(len(found), 'closest offer')}, {holding or 'none'} {verb} all your words."


def show_search(analysis: Analysis, query: str) -> None:
    """The best offers for a query, or what may have been meant by it."""
    st.button("Back to all the offers", icon=":material/arrow_back:", type="tertiary", on_click=type_in, args=(BOX, ""))
    try:
        show_results(build_index(analysis), query)
    except UnknownWords as error:
        st.warning(escape_markdown(error))
        suggest("Search for", error.suggestions, BOX)
    except OffermapError as error:
        st.warning(escape_markdown(error))
