"""How well the texts predict the labels, and from what."""

import pandas as pd
import streamlit as st

from offermap.core.analysis import Analysis
from offermap.core.labels.classification import Classification, classified
from offermap.core.labels.comparison import CLASSIFIER, compared
from offermap.core.labels.contingency import gather
from offermap.core.labels.terms import rows_holding, telling_terms
from offermap.core.phrasing import counted
from offermap.dashboard.charts.agreement import CELL, cross_table
from offermap.dashboard.charts.labels import TERM, kappa_bars, term_bars
from offermap.dashboard.charts.palette import ACCENT, label_colours
from offermap.dashboard.components.charts import clicked, show_chart
from offermap.dashboard.components.labelling import learnt
from offermap.dashboard.components.markdown import escape_markdown, quoted
from offermap.dashboard.components.reader import show_offers
from offermap.dashboard.components.tables import share_column
from offermap.dashboard.report.captions import title_of

MEASURES = {"precision": "Precision", "recall": "Recall", "f": "F"}
BETAS = {0.5: "Precision (F0.5)", 1.0: "Both alike (F1)", 2.0: "Recall (F2)"}
AVERAGES = {"micro": "Every offer counts the same (micro)", "macro": "Every label counts the same (macro)"}
NAMES = {CLASSIFIER: "Words, pairs, themes and the catalogue (the classifier)"}
COMPARISONS = {"representation": "By way of describing an offer", "part": "By part of the offer"}


def show_answer(found: Classification) -> None:
    result = found.confusion
    st.markdown(
        f"**On offers that it has not seen, offermap finds your label {result.accuracy:.0%} of the time.** "
        f"Always answering the commonest label would get {result.baseline:.0%}."
    )
    covered = (
        f"Kappa is {result.kappa:.2f}, where chance gives 0 and no mistake 1. The scores cover "
        f"{counted(result.offers, 'offer')}, each predicted without its own label or those of its reposts."
    )
    st.caption(escape_markdown(" ".join([covered, *found.notices])))


def show_confusions(analysis: Analysis, found: Classification) -> None:
    st.caption("Each row is a given label, and each column a predicted one. Click a cell to read its offers.")
    gathered = gather(found.confusion.table, len(found.labels))
    shown = gathered.named({label: label for label in found.labels}, "labels")
    if cell := clicked(cross_table(shown, gathered.paired, ("Given", "Predicted", "Offers")), CELL):
        given, predicted = gathered.members(cell["row"], cell["column"])
        rows = found.cell(given, predicted)
        heading = counted(len(rows), "offer")
        heading += f" labelled {quoted(given[0])}" if len(given) == 1 else ""
        heading += f", predicted as {quoted(predicted[0])}" if len(predicted) == 1 else ""
        st.markdown(f"**{heading}**")
        show_offers(analysis, rows, "confused", pd.DataFrame({"Confidence": found.confidence[rows].round(2)}))


def show_scores(analysis: Analysis, found: Classification) -> None:
    st.caption(
        "Precision is how often a predicted label is right. Recall is the share of a label's offers that are found. "
        "F sums up the two."
    )
    beta = st.radio("What matters more in F?", list(BETAS), 1, BETAS.__getitem__, horizontal=True)
    by_label, averages = found.confusion.by_label(beta), found.confusion.averages(beta).rename(AVERAGES)
    columns = {name: share_column(title) for name, title in MEASURES.items()}
    st.dataframe(by_label, hide_index=True, column_config={"label": "Label", "offers": "Offers", **columns})
    st.dataframe(averages.reset_index(names="Average"), hide_index=True, column_config=columns)


def show_terms(analysis: Analysis, found: Classification) -> None:
    label = st.selectbox("Label", found.labels)
    terms = telling_terms(analysis)
    terms = terms[terms["label"] == label]
    if terms.empty:
        st.info("No term speaks for this label: its offers share no word with any other offer.")
        return
    st.caption("The words and pairs of words that most pull an offer towards this label. Click one to read its offers.")
    if bar := clicked(term_bars(terms, label_colours(analysis.labels.categories).get(label, ACCENT)), TERM):
        rows = rows_holding(bar["term"], found.classifier.features, found.cells, found.examples.training)
        st.markdown(f"**{quoted(bar['term'])} is in {counted(len(rows), 'offer')} of those learnt from**")
        show_offers(analysis, rows, "holding")


def show_comparison(analysis: Analysis, found: Classification) -> None:
    st.caption("The same test, with other material to learn from. Bars show kappa; gaps under 0.03 may be luck.")
    for kind, heading in COMPARISONS.items():
        st.subheader(heading)
        scores = learnt(compared, analysis, kind)
        if scores is not None:
            names = [NAMES.get(name, title_of(name)) for name in scores.iloc[:, 0]]
            table = scores.iloc[:, 1:].assign(name=names)
            show_chart(kappa_bars(table))
            columns = {name: share_column(title_of(name).replace(" f", " F1")) for name in scores}
            st.dataframe(table.set_index("name").rename_axis("Learnt from"), column_config=columns)


def show_classifier(analysis: Analysis) -> None:
    if not (found := learnt(classified, analysis)):
        return
    show_answer(found)
    views = {
        "Mix-ups": show_confusions,
        "Label by label": show_scores,
        "Telling words": show_terms,
        "What predicts best": show_comparison,
    }
    view = st.radio("Show", list(views), horizontal=True, key="classifier_view", label_visibility="collapsed")
    views[view](analysis, found)
