"""Do the clusters agree with our labels?"""

import numpy as np
import streamlit as st

from offermap.core.analysis import Analysis
from offermap.core.clusters.agreement import Agreement
from offermap.dashboard.charts.agreement import CELL, MOST_CLUSTERS, MOST_LABELS, agreement_cells, heat_map
from offermap.dashboard.components.reader import show_offers
from offermap.dashboard.components.widgets import (
    ask_for_labels,
    clicked,
    counted,
    escape_markdown,
    share_column,
    table_download,
)
from offermap.dashboard.report.scores import caveats, score_rows, verdict
from offermap.dashboard.session import state


def show_scores(analysis: Analysis, agreement: Agreement) -> None:
    st.markdown(f"**{verdict(agreement)}**")
    for caveat in caveats(analysis):
        st.info(caveat)
    scores = score_rows(agreement)
    for column, score in zip(st.columns(len(scores)), scores.to_dict("records"), strict=True):
        column.metric(score["name"], f"{score['value']:.2f}")
        column.caption(f"**Chance gives {abs(round(score['chance'], 2)):.2f}.** {score['meaning']}")
    labels, clusters = agreement.table.shape
    uneven = f", which {counted(clusters, 'cluster')} for {counted(labels, 'label')} cannot" * (labels != clusters)
    st.caption(
        f"A perfect match scores 1{uneven}. "
        f"The scores cover {counted(agreement.offers, 'offer')}, with the labels of the "
        f"column “{escape_markdown(analysis.offers.columns.label)}”. Chance is the mean score of shuffled labels."
    )


def show_table(analysis: Analysis, agreement: Agreement) -> None:
    st.subheader("Where each label's offers went")
    st.caption(
        "Labels run across and clusters down. A framed cell pairs a label with its cluster; a stronger shade is a "
        "larger share of the label. Click a cell to read its offers."
    )
    labels, clusters = agreement.table.shape
    if labels > MOST_LABELS or clusters > MOST_CLUSTERS:
        st.caption(f"At most {MOST_LABELS} labels and {MOST_CLUSTERS} clusters are drawn. The download has them all.")
    if cell := clicked(heat_map(agreement_cells(agreement, analysis.names)), CELL):
        label, cluster = cell["label"], cell["cluster"]
        rows = np.flatnonzero((analysis.labels == label) & (analysis.clusters == cluster))
        name = analysis.names[cluster]
        st.markdown(
            f"**{counted(len(rows), 'offer')} labelled “{escape_markdown(label)}” in “{escape_markdown(name)}”**"
        )
        show_offers(analysis, rows, key="agreement_offers")
    table_download(
        "This table",
        lambda: agreement.table.rename(columns=analysis.names).reset_index(names="Label", allow_duplicates=True),
        "agreement",
    )


def show_labels(analysis: Analysis, agreement: Agreement) -> None:
    st.subheader("Label by label")
    st.caption(
        "Precision is the share of the paired cluster that carries the label. "
        "Recall is the share of the label's offers that this cluster holds."
    )
    by_label = agreement.by_label
    st.dataframe(
        by_label.assign(cluster=[analysis.names.get(number, "(none)") for number in by_label["cluster"]]),
        hide_index=True,
        column_config={
            "label": "Label",
            "offers": "Offers",
            "cluster": "Paired cluster",
            "precision": share_column("Precision"),
            "recall": share_column("Recall"),
        },
    )


analysis = state.current()
st.title("Do the clusters agree with our labels?")
if agreement := analysis.agreement:
    show_scores(analysis, agreement)
    show_table(analysis, agreement)
    show_labels(analysis, agreement)
else:
    ask_for_labels(f"{analysis.why_no_scores} A label is the category that a recruiter gave to an offer.")
