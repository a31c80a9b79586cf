"""The words half of the Words and topics page: how a word is used, and what goes with it."""

from itertools import islice
from typing import Any

import numpy as np
import pandas as pd
import streamlit as st

from offermap.core.analysis import Analysis
from offermap.core.describe.grouping import group_by
from offermap.core.errors import OffermapError
from offermap.core.phrasing import counted
from offermap.core.words.index import build_index
from offermap.core.words.queries import UnknownWords, typed_words
from offermap.core.words.relations import companions, relations, strongest_pairs
from offermap.core.words.thesaurus import Thesaurus, build_thesaurus
from offermap.core.words.usage import concordance, offers_using, other_forms, spread
from offermap.dashboard.charts.counts import BAR, named_bars
from offermap.dashboard.charts.palette import group_scale
from offermap.dashboard.charts.words import NEIGHBOUR, neighbour_fan
from offermap.dashboard.components.asking import example_words, suggest, type_in
from offermap.dashboard.components.charts import clicked
from offermap.dashboard.components.files import table_download
from offermap.dashboard.components.groupings import NO_GROUPS, choose_grouping
from offermap.dashboard.components.markdown import escape_markdown, quoted
from offermap.dashboard.components.reader import show_offers
from offermap.dashboard.components.widgets import show_open_tab
from offermap.dashboard.session import state

BOX = "word"
DRAWN, LISTED, GROUPS, PAIRS, FORMS = 13, 30, 40, 100, 4
MEASURES = {"bm25": "Rare words around it (BM25)", "eowc": "Any word around it (EOWC)", "latent": "Kind of offer"}
HEADINGS: dict[str, Any] = {
    "word": "Word",
    "other": "With",
    "phrase": "As a phrase",
    "uses": "Uses",
    "together": st.column_config.NumberColumn("Together", help="Sentences that hold both words."),
    "expected": st.column_config.NumberColumn("By chance", format="%.1f", help="What unrelated words would give."),
    "conditional_entropy": st.column_config.NumberColumn("Entropy left", format="%.5f", help="Conditional entropy."),
}
INFORMATION = st.column_config.NumberColumn("Information", format="%.5f", help="Mutual information, in bits.")


def show_neighbours(thesaurus: Thesaurus, word: str, related: pd.DataFrame) -> None:
    picture = st.container()
    st.radio("Compare words by", list(MEASURES), format_func=MEASURES.__getitem__, horizontal=True, key="measure")
    if related.empty:
        picture.info("It stands beside too few other words to have neighbours.")
        return
    with picture:
        chart = neighbour_fan(word, related.groupby("relation").head(DRAWN))
        if (mark := clicked(chart, NEIGHBOUR)) and mark.get("word"):
            st.session_state["clicked_word"] = mark["word"]
            st.rerun()
        st.caption("The nearer a word, the stronger the tie. Click one to explore it and see its offers.")
    alike, beside = (related[related.relation == relation] for relation in ("paradigmatic", "syntagmatic"))
    left, right = st.expander("The figures behind the picture").columns([2, 3])
    left.markdown("**Used like it:** stands in the same places, though it may mean something else")
    config = HEADINGS | {"score": st.column_config.NumberColumn("Similarity", format="%.4f")}
    left.dataframe(alike[["word", "score", "uses"]], hide_index=True, column_config=config)
    right.markdown("**Goes with it:** shares its sentences more often than by chance")
    shown = beside[["word", "together", "expected", "score", "conditional_entropy"]]
    right.dataframe(shown, hide_index=True, column_config=HEADINGS | {"score": INFORMATION})
    if len(beside):
        avoided = ", ".join(companions(thesaurus, word, 5, avoiding=True).word)
        right.caption(
            f"Guessing whether a sentence holds it takes {beside.entropy.iloc[0]:.5f} bits: its entropy. Information "
            "is how much of that the other word settles. "
            f"{f'It is seldom with: {escape_markdown(avoided)}.' * bool(avoided)}"
        )
    table_download("Both lists", lambda: related, "words")


def show_contexts(thesaurus: Thesaurus, word: str) -> None:
    lines = concordance(thesaurus, word, LISTED)
    st.caption(f"Up to {LISTED} different sentences, from offers taken at random. Click one to read its offer.")
    sides: dict[str, Any] = {"before": "right", "word": "center", "after": "left"}
    config = {
        side: st.column_config.TextColumn(side.capitalize(), alignment=align, width=None if side == "word" else 360)
        for side, align in sides.items()
    }
    chosen = st.dataframe(
        lines[list(sides)], hide_index=True, column_config=config, on_select="rerun", selection_mode="single-cell"
    )
    for place, _ in chosen["selection"]["cells"]:
        show_offers(thesaurus.index.analysis, lines.index.to_numpy()[[place]], key="context", marked=typed_words(word))


def show_spread(thesaurus: Thesaurus, word: str, rows: np.ndarray) -> None:
    analysis = thesaurus.index.analysis
    grouping, unit = group_by(analysis, choose_grouping(analysis, "words_by")), analysis.scope.unit
    shares = spread(thesaurus, word, grouping.by, unit).rename(columns={"group": "name", "share": "value"})
    if shares.empty:
        st.info(NO_GROUPS)
        return
    capped = f" The {GROUPS} largest of {len(shares):,} are drawn." * (len(shares) > GROUPS)
    st.caption(f"The share of each group's {unit} that use it. Click a bar to list only those.{capped}")
    shares = shares.nlargest(GROUPS, "offers").sort_index()
    shares["note"] = [f"{row.value:.1%} ({row.using:,} of {row.offers:,})" for row in shares.itertuples()]
    if bar := clicked(named_bars(shares, group_scale(grouping)), BAR):
        rows = rows[grouping.values[rows] == bar["name"]]
    show_offers(analysis, rows, key="using", marked=typed_words(word))


def show_pairs(thesaurus: Thesaurus) -> None:
    pairs = strongest_pairs(thesaurus, PAIRS)
    st.caption("The words that most often share a sentence, beyond chance. Click one to explore it.")
    config = HEADINGS | {"score": INFORMATION}

    def explore() -> None:
        for row, column in st.session_state["pairs"]["selection"]["cells"]:
            type_in(BOX, pairs.at[row, column if column in ("other", "phrase") else "word"] or pairs.at[row, "word"])

    st.dataframe(
        pairs, hide_index=True, column_config=config, key="pairs", on_select=explore, selection_mode="single-cell"
    )
    table_download("These pairs", lambda: pairs, "pairs")


def show_word(thesaurus: Thesaurus, word: str) -> None:
    measure = st.session_state.get("measure", "bm25")
    related, offers = relations(thesaurus, word, LISTED, measure), offers_using(thesaurus, word)
    verbs = {"paradigmatic": "It is used like", "syntagmatic": "It goes with"}
    ties = [
        f"{verbs[kind]}: {escape_markdown(', '.join(words.head(3)))}."
        for kind, words in related.groupby("relation").word
    ]
    usage = thesaurus.look_up(word)
    subject = f"{quoted(word)} is" if usage.as_typed else f"Other forms of {quoted(word)} are"
    analysis = thesaurus.index.analysis
    st.markdown(" ".join([f"**{subject} in {analysis.scope.counted(analysis.weights[offers].sum())}.**", *ties]))
    forms = dict(islice(other_forms(thesaurus, word).items(), FORMS))
    suggest("Other forms", forms, BOX, notes=[counted(count, "offer") for count in forms.values()])
    sections = {
        "Neighbours": lambda: show_neighbours(thesaurus, word, related),
        "In context": lambda: show_contexts(thesaurus, word),
        "Its offers": lambda: show_spread(thesaurus, word, offers),
        "Strongest pairs in the file": lambda: show_pairs(thesaurus),
    }
    show_open_tab("words_tab", sections)


def show_word_explorer(analysis: Analysis) -> None:
    """A box for a word, then its relations; the strongest pairs while it is empty."""
    if "clicked_word" in st.session_state:  # a box can only be set before it is drawn
        type_in(BOX, st.session_state.pop("clicked_word"))
    word = st.text_input("A word or a phrase", key=BOX, persist_state="session", placeholder="A skill, a tool or a job")
    with state.progress_bar() as progress:
        thesaurus = build_thesaurus(build_index(analysis, progress), progress)
    if not word.strip():
        suggest("Try", example_words(analysis), BOX)
        st.subheader("The strongest pairs in the file")
        show_pairs(thesaurus)
        return
    try:
        show_word(thesaurus, word.strip())
    except UnknownWords as error:
        st.warning(escape_markdown(error))
        suggest("Explore", error.suggestions, BOX)
    except OffermapError as error:
        st.warning(escape_markdown(error))
