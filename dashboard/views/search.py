"""Which offers are like this?"""

from html import escape

import numpy as np
import pandas as pd
import streamlit as st

from offermap.core.words.index import Index, build_index
from offermap.core.words.queries import UnknownWords, typed_words
from offermap.core.words.search import search, with_input
from offermap.dashboard.charts.listing import headlines, highlighted
from offermap.dashboard.components.asking import example_words, suggest
from offermap.dashboard.components.maps import show_highlight_map
from offermap.dashboard.components.reader import show_offers
from offermap.dashboard.components.widgets import counted, escape_markdown, show_open_tab, table_download
from offermap.dashboard.session import state

BOX = "search_query"
FOUND, CARDS = 50, 10
RANKINGS = {"both": "Both", "meaning": "Meaning", "words": "Words"}
RANKING_HELP = (
    "**Words** (BM25) favours offers that use your rarest words. **Meaning** (the latent space) favours offers about "
    "the same kind of job, whatever their words. Labels play no part."
)


def ask() -> str:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        query = st.text_input("A job, a skill, or a whole offer or CV", key=BOX, persist_state="session")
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
                show_offers(analysis, np.array([row]), key=f"found_{row}")


def show_table(index: Index, found: pd.DataFrame) -> None:
    extra = pd.DataFrame({"Score": found["score"].round(2)})
    show_offers(index.analysis, found.index.to_numpy(), key="found", extra=extra)
    table_download("These offers", lambda: with_input(index, found), "search")


def show_results(index: Index, query: str) -> None:
    analysis = index.analysis
    left, middle, right = st.columns(3)
    ranking = left.radio(
        "Rank by", list(RANKINGS), format_func=RANKINGS.__getitem__, horizontal=True, help=RANKING_HELP
    )
    clusters = middle.multiselect("Clusters", analysis.names, format_func=analysis.names.__getitem__, placeholder="All")
    known = list(analysis.offers.labels.categories)
    labels = right.multiselect("Labels", known, placeholder="All") if known else []
    found = state.derived(
        "found",
        (analysis, query, ranking, tuple(clusters), tuple(labels)),
        lambda: search(index, query, FOUND, ranking=ranking, clusters=clusters, labels=labels),
    )
    for notice in found.attrs["notices"]:
        st.info(escape_markdown(notice))
    if found.empty:
        st.info("No offer matches among these clusters and labels. Remove one of the filters.")
        return
    holding = int(found["holds_every_word"].sum())
    st.markdown(
        f"**The best match is “{escape_markdown(headlines(analysis, found.index.to_numpy()[:1])[0])}”.** "
        f"Of the {counted(len(found), 'closest offer')}, {holding or 'none'} {'hold' if holding > 1 else 'holds'} "
        f"{'the rest of' if found.attrs['notices'] else 'all'} your words."
    )
    sections = {
        "Best offers": lambda: show_cards(index, found, query),
        "On the map": lambda: show_highlight_map(analysis, found.index.to_numpy()),
        "Table": lambda: show_table(index, found),
    }
    show_open_tab("search_tab", sections)


st.title("Which offers are like this?")
query = ask()
if not query:
    st.info("Type a few words, or paste a whole offer or CV. An offer can match without using the same words.")
    suggest("Try", example_words(state.current()), BOX)
index = build_index(state.current())  # built while the visitor types
if query:
    try:
        show_results(index, query)
    except UnknownWords as error:
        st.warning(escape_markdown(error))
        suggest("Search for", error.suggestions, BOX)
