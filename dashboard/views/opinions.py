"""What do people praise, and what do they complain about?"""

import streamlit as st

from offermap.core.analysis import Analysis
from offermap.core.labels.opinions import OpinionStudy, opinion_phrases, opinion_study
from offermap.core.labels.polarity import opinions_among
from offermap.core.phrasing import counted
from offermap.dashboard.charts.labels import overfitting_chart, term_bars
from offermap.dashboard.charts.palette import cluster_colour
from offermap.dashboard.components.charts import clicked, show_chart
from offermap.dashboard.components.files import table_download
from offermap.dashboard.components.labelling import ask_for_labels, learnt
from offermap.dashboard.components.markdown import escape_markdown, quoted
from offermap.dashboard.components.reader import show_offers
from offermap.dashboard.session import state

LENGTHS = {1: "Single words", 2: "Up to two words", 3: "Up to three words"}


def show_answer(study: OpinionStudy) -> None:
    st.markdown(
        f"**{study.scores['held_out'].max():.0%} of unseen opinions are read correctly, with "
        f"{LENGTHS[study.best].lower()} at a time.** Always giving the commonest answer would get {study.baseline:.0%}."
    )


def show_scores(study: OpinionStudy) -> None:
    st.subheader("How well the opinions are read")
    scores = study.scores.assign(name=study.scores["ngrams"].map(LENGTHS))
    show_chart(overfitting_chart(scores, study.baseline))
    st.caption(
        "Longer phrases tell “not good” from “good”, but are easier to learn by heart. The gap between two marks is "
        f"that overfitting, so trust the score on texts never seen. It covers {counted(study.tested, 'text')}."
    )
    if study.left_out:
        st.caption(f"Left out, for a label that is no opinion: {counted(study.left_out, 'text')}.")
    for notice in study.examples.notices:
        st.caption(escape_markdown(notice))


def show_phrases(analysis: Analysis, study: OpinionStudy) -> None:
    st.subheader("The phrases that weigh most")
    ngrams = st.radio("Words in a phrase", list(LENGTHS), study.best - 1, horizontal=True)
    phrases = opinion_phrases(analysis, ngrams)
    sides = phrases["side"].unique().tolist()
    if len(sides) > 2:
        sides = [st.selectbox("Label", sides)]
    st.caption("Click a phrase to read its texts." if sides else "No phrase recurs in these texts.")
    chosen = []
    for place, (column, side) in enumerate(zip(st.columns(2), sides, strict=False)):
        with column:
            st.markdown(f"**{escape_markdown(side[0].upper() + side[1:])}**")
            chart = term_bars(phrases[phrases["side"] == side], cluster_colour(place + 1), f"side{place}")
            chosen.append(clicked(chart, f"side{place}"))
    for place, bar in enumerate(filter(None, chosen)):
        rows = study.rows_holding(phrases["key"][phrases["term"] == bar["term"]].iloc[0])
        st.markdown(f"**{quoted(bar['term'])} is in {counted(len(rows), 'text')} of those learnt from**")
        show_offers(analysis, rows, f"phrase{place}")
    table_download("The phrases", lambda: phrases.drop(columns="key"), "phrases")


def open_sample() -> None:
    state.open_address("feedback_en")


def wants_reading(analysis: Analysis) -> bool:
    """Labels that are not opinions are read only on request."""
    if opinions_among(analysis.labels) is not None:
        return True
    ask_for_labels(
        "This page reads opinions, such as candidates' feedback or employer reviews: a column of texts, with a label "
        "that says positive or negative, or gives a rating. This file has no such labels."
    )
    st.button("Try it on made-up feedback", type="primary", on_click=open_sample)
    return st.toggle("Read this file as opinions anyway")


analysis = state.current()
st.title("What do people praise or criticise?")
if wants_reading(analysis) and (study := learnt(opinion_study, analysis)):
    show_answer(study)
    show_phrases(analysis, study)
    show_scores(study)
