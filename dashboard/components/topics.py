"""The topics half of the Words and topics page: the themes that run through the offers."""

import numpy as np
import pandas as pd
import streamlit as st

from offermap.core.analysis import Analysis
from offermap.core.describe.grouping import group_by
from offermap.core.phrasing import counted
from offermap.core.words.listing import best_first
from offermap.core.words.topics import DEFAULT_TOPICS, Topics, find_topics, most_topics
from offermap.dashboard.charts.counts import BAR, named_bars
from offermap.dashboard.charts.topics import CELL, coverage_grid, likelihood_curve
from offermap.dashboard.components.charts import clicked, show_chart
from offermap.dashboard.components.files import table_download
from offermap.dashboard.components.groupings import NO_GROUPS, choose_grouping
from offermap.dashboard.components.markdown import escape_markdown, quoted
from offermap.dashboard.components.reader import show_offers
from offermap.dashboard.components.widgets import remembered, show_open_tab
from offermap.dashboard.session import state

WORDS, OFFERS, GROUPS = 15, 30, 60
DOMINANT_SHARE = 2 / 3  # an offer with no topic above it is called mixed


def numbered(topics: Topics) -> dict[int, str]:
    return {topic: f"{topic}. {name}" for topic, name in topics.names.items()}


def show_covering(topics: Topics, topic: int, rows: np.ndarray, key: str) -> None:
    """Each offer with its share of this topic, and its largest other one."""
    shares, names = topics.coverage[rows], numbered(topics)
    others = shares * (np.arange(1, len(names) + 1) != topic)
    extra = {
        "Share": [f"{share:.0%}" for share in shares[:, topic - 1]],
        "Also": [f"{row.max():.0%} of {names[row.argmax() + 1]}" if row.max() >= 0.05 else "" for row in others],
    }
    show_offers(topics.analysis, rows, key, pd.DataFrame(extra))


def show_topics(topics: Topics) -> None:
    scope = topics.analysis.scope
    names, summary = numbered(topics), topics.summary(unit=scope.unit)
    notes = [f"{row.share:.0%} · leads in {scope.counted(row.offers)}" for row in summary.itertuples()]
    st.caption("Each topic's share of an average offer. Click a bar to see its words and its offers.")
    bar = clicked(named_bars(pd.DataFrame({"name": names.values(), "value": summary["share"], "note": notes})), BAR)
    topic = next((topic for topic, name in names.items() if bar and name == bar["name"]), 1)

    st.subheader(f"Topic {escape_markdown(names[topic])}")
    words = topics.words(topic, WORDS)
    st.markdown(" · ".join(f"{escape_markdown(row.word)} :gray[{row.probability:.1%}]" for row in words.itertuples()))
    st.caption("Its likeliest words, with their share of the topic. Below are the offers that best show it.")
    show_covering(topics, topic, topics.best_offers(topic, OFFERS).index.to_numpy(), "best")
    table_download("Every offer's share of each topic", topics.table, "topics")


def show_groups(topics: Topics) -> None:
    analysis, names = topics.analysis, numbered(topics)
    by = choose_grouping(analysis, "topics_by")
    means = topics.against(by, analysis.scope.unit)
    if means.empty:
        st.info(NO_GROUPS)
        return
    capped = f" The first {GROUPS} of {len(means):,} are drawn; the download has them all." * (len(means) > GROUPS)
    st.caption(f"How each group's text divides between the topics. Click a cell to read its offers.{capped}")
    drawn = means.iloc[np.argsort(means.to_numpy()[:GROUPS].argmax(axis=1), kind="stable")]
    cells = drawn.rename_axis("group").stack().reset_index(name="share")
    if cell := clicked(coverage_grid(cells.assign(name=cells["topic"].map(names))), CELL):
        shares = np.nan_to_num(topics.coverage[:, cell["topic"] - 1]) * (group_by(analysis, by).values == cell["group"])
        st.markdown(
            f"**The offers of {quoted(cell['group'])} with most of topic {escape_markdown(names[cell['topic']])}**"
        )
        show_covering(topics, cell["topic"], best_first(shares, analysis.corpus.order, OFFERS), "cell")
    table_download("This table", lambda: means.rename(columns=names).reset_index(), "topics-by-group")


def show_fit(topics: Topics) -> None:
    likelihood = topics.model.likelihood
    ending = "stopped improving" if topics.model.converged else "was still improving a little when it was stopped"
    st.markdown(f"The fit {ending} after {counted(len(likelihood), 'step')}.")
    show_chart(likelihood_curve(pd.DataFrame({"step": np.arange(len(likelihood)) + 1, "likelihood": likelihood})))
    st.caption(
        "The likelihood says how well the topics account for the offers' words; it can only rise. The method is PLSA. "
        "Words that all offers use go to a background topic, which is left out of the shares."
    )


def show_themes(analysis: Analysis) -> None:
    """The number of topics, the answer, then the topics in detail."""
    answer, control = st.columns([4, 1])
    most = most_topics(analysis)
    choice = remembered("topics", min(DEFAULT_TOPICS, most), range(1, most + 1))
    count = control.number_input("Number of topics", 1, most, **choice)
    with state.progress_bar() as progress:
        topics = find_topics(analysis, count, progress)
    unit, weights = analysis.scope.unit, analysis.weights * analysis.placed
    mixed = weights[topics.coverage.max(axis=1) < DOMINANT_SHARE].sum() / max(weights.sum(), 1)
    largest = topics.summary(unit=unit)["share"].idxmax()
    answer.markdown(
        f"**The largest theme is {quoted(topics.names[largest])}.** "
        "An offer is in one cluster, but can cover several themes, "
        f"or topics: in {mixed:.0%} of these {unit}, no single topic takes two thirds of the text."
    )
    sections = {"Topics": show_topics, "By group": show_groups, "Quality of the fit": show_fit}
    show_open_tab("topics_tab", sections, topics)
