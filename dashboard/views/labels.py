"""Can the texts predict our labels?"""

from functools import partial

import pandas as pd
import streamlit as st

from offermap.core.analysis import Analysis
from offermap.core.labels.classification import Classification
from offermap.core.labels.comparison import CLASSIFIER, compare_parts, compare_representations
from offermap.core.labels.terms import label_terms, rows_holding
from offermap.dashboard.charts.agreement import CELL, MOST_LABELS
from offermap.dashboard.charts.labels import TERM, confusion_map, kappa_bars, term_bars
from offermap.dashboard.charts.palette import label_colours
from offermap.dashboard.components.labelling import classification, learnt, show_sections
from offermap.dashboard.components.reader import show_offers
from offermap.dashboard.components.widgets import clicked, counted, escape_markdown, share_column, table_download
from offermap.dashboard.report.captions import title_of
from offermap.dashboard.session import state

MEASURES = {"precision": "Precision", "recall": "Recall", "f": "F"}
BETAS = {0.5: "Precision (F0.5)", 1.0: "Both alike (F1)", 2.0: "Recall (F2)"}
AVERAGES = {"micro": "Every offer counts the same (micro)", "macro": "Every label counts the same (macro)"}
NAMES = {CLASSIFIER: "Words, pairs and themes (the classifier)"}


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
    capped = f" The {MOST_LABELS} largest labels are drawn." if len(found.labels) > MOST_LABELS else ""
    st.caption(f"Given labels run across and predicted ones down. Click a cell to read its offers.{capped}")
    if cell := clicked(confusion_map(found.confusion.table), CELL):
        rows = found.cell(cell["label"], cell["cluster"])
        given, predicted = escape_markdown(cell["label"]), escape_markdown(cell["cluster"])
        st.markdown(f"**{counted(len(rows), 'offer')} labelled “{given}” and predicted as “{predicted}”**")
        show_offers(analysis, rows, "confused", pd.DataFrame({"Confidence": found.confidence[rows].round(2)}))
    table_download("This table", lambda: found.confusion.table.reset_index(allow_duplicates=True), "confusions")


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
    table_download("The scores", lambda: by_label, "label-scores")


def show_terms(analysis: Analysis, found: Classification) -> None:
    label = st.selectbox("Label", found.labels)
    terms = analysis.cache.get("label_terms", (analysis.corpus, found), lambda: label_terms(found, 15))
    terms = terms[terms["label"] == label]
    if terms.empty:
        st.info("No term speaks for this label: its offers share no word with any other offer.")
        return
    st.caption("The words and pairs of words that most pull an offer towards this label. Click one to read its offers.")
    if bar := clicked(term_bars(terms, label_colours(analysis.offers.labels.categories)[label]), TERM):
        rows = rows_holding(bar["term"], found.classifier.features, found.cells, found.examples.training)
        st.markdown(f"**“{escape_markdown(bar['term'])}” is in {counted(len(rows), 'offer')} of those learnt from**")
        show_offers(analysis, rows, "holding")


def show_unlabelled(analysis: Analysis, found: Classification) -> None:
    rows = found.unlabelled
    if not len(rows):
        st.info("No offer is waiting for a label. To label another file, bring it to the page New offers.")
        return
    st.markdown(f"**A label was predicted for {counted(len(rows), 'offer')} that had none.**")
    st.caption("Of ten predictions with a confidence of 0.8, about eight match what your recruiters would choose.")
    results = found.results().iloc[rows]
    extra = pd.DataFrame({"Predicted label": results["predicted_label"], "Confidence": results["confidence"].round(2)})
    show_offers(analysis, rows, "unlabelled", extra)


def show_comparison(analysis: Analysis, found: Classification) -> None:
    st.caption("The same test, with other material to learn from. Bars show kappa; gaps under 0.03 may be luck.")
    studies = {"By way of describing an offer": compare_representations, "By part of the offer": compare_parts}
    for heading, compare in studies.items():
        st.subheader(heading)
        scores = learnt(compare.__name__, analysis, partial(compare, found, 1))
        if scores is not None:
            names = [NAMES.get(name, title_of(name)) for name in scores.iloc[:, 0]]
            table = scores.iloc[:, 1:].assign(name=names)
            st.altair_chart(kappa_bars(table), width="stretch")
            columns = {name: share_column(title_of(name).replace(" f", " F1")) for name in scores}
            st.dataframe(table.set_index("name").rename_axis("Learnt from"), column_config=columns)


analysis = state.current()
st.title("Can the texts predict our labels?")
if found := classification(analysis):
    show_answer(found)
    sections = {
        "Mix-ups": show_confusions,
        "Label by label": show_scores,
        "Telling words": show_terms,
        "Offers with no label": show_unlabelled,
        "What predicts best": show_comparison,
    }
    show_sections("labels_tab", sections, analysis, found)
