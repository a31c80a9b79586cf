"""Do the clusters agree with our labels?"""

import numpy as np
import streamlit as st

from offermap.core.analysis import Analysis
from offermap.core.clusters.agreement import Agreement
from offermap.core.labels.contingency import Contingency, contingency
from offermap.core.phrasing import counted
from offermap.dashboard.charts.agreement import CELL, contingency_chart
from offermap.dashboard.components.charts import clicked
from offermap.dashboard.components.files import table_download
from offermap.dashboard.components.labelling import ask_for_labels
from offermap.dashboard.components.markdown import quoted
from offermap.dashboard.components.reader import show_offers
from offermap.dashboard.components.tables import percent_column
from offermap.dashboard.report.scores import caveats, score_rows, verdict
from offermap.dashboard.session import state


def show_scores(found: Contingency, agreement: Agreement) -> None:
    """The one score, and the paper's beside it."""
    scores = score_rows(agreement).to_dict("records")
    lead, *others = st.columns([1.6, *[1] * len(scores)])
    lead.metric("In their label's cluster", f"{found.share:.0%}")
    labels, clusters = agreement.table.shape
    if labels != clusters:
        lead.caption(f"{counted(clusters, 'cluster')} cannot pair off with {counted(labels, 'label')}")
    for column, score in zip(others, scores, strict=True):
        meaning = f"{score['meaning']} A perfect match scores 1. It counts every labelled row, reposts too."
        column.metric(score["name"], f"{score['value']:.2f}", help=meaning)
        column.caption(f"Chance gives {abs(round(score['chance'], 2)):.2f}")


def show_table(analysis: Analysis, found: Contingency) -> None:
    st.caption(
        f"Each row is a label, and each column a cluster. A framed cell pairs the two; the {found.unit} outside the "
        "frames are where they disagree. Click a cell to read its offers."
    )
    if not (cell := clicked(contingency_chart(found), CELL)):
        return
    gathered, shown = found.gathered(), found.shown()
    labels, clusters = gathered.members(cell["row"], cell["column"])
    rows = np.flatnonzero((analysis.weights > 0) & analysis.labels.isin(labels) & np.isin(analysis.clusters, clusters))
    heading = analysis.scope.counted(analysis.weights[rows].sum())
    heading += f" labelled {quoted(shown.index[cell['row']])}" if cell["row"] < shown.shape[0] else ""
    heading += f" in {quoted(shown.columns[cell['column']])}" if cell["column"] < shown.shape[1] else ""
    st.markdown(f"**{heading}**")
    show_offers(analysis, rows, key="agreement_offers")


def show_labels(found: Contingency) -> None:
    st.subheader("Label by label")
    st.caption("What a label and its cluster have in common, as a share of each.")
    by_label = found.agreement.by_label.sort_values("offers", ascending=False, kind="stable")
    paired = [found.names.get(number, "(none)") for number in by_label["cluster"].where(by_label["recall"] > 0)]
    st.dataframe(
        by_label.assign(cluster=paired, **100 * by_label[["precision", "recall"]]),
        hide_index=True,
        column_config={
            "label": "Label",
            "offers": found.unit.capitalize(),
            "cluster": "Paired cluster",
            "precision": percent_column("Of the cluster", help="The share of it that carries the label (precision)."),
            "recall": percent_column("Of the label", help="The share of it that is in the paired cluster (recall)."),
        },
    )
    whole = found.table.rename(columns=found.column_names)
    table_download("The whole table", lambda: whole.reset_index(names="Label", allow_duplicates=True), "agreement")


analysis = state.current()
st.title("Do the clusters agree with our labels?")
if (found := contingency(analysis)) and analysis.agreement:
    st.markdown(f"**{verdict(analysis)}**")
    show_scores(found, analysis.agreement)
    show_table(analysis, found)
    if notes := caveats(analysis):
        st.info(" ".join(notes))
    st.page_link(
        "views/clean_up.py", label="Clean up the categories, and review doubtful labels", icon=":material/rule:"
    )
    show_labels(found)
else:
    reason = analysis.why_no_scores or "There are no agreement scores, because fewer than two labels are counted."
    ask_for_labels(f"{reason} A label is the category that a recruiter gave to an offer.")
    st.page_link("views/clean_up.py", label="Or take your labels from the clusters", icon=":material/rule:")
