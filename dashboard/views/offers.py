"""Which offers are in the file, and which match a search?"""

from collections.abc import Callable

import numpy as np
import streamlit as st

from offermap.core.analysis import Analysis
from offermap.core.describe.contrasts import largest_groups
from offermap.core.describe.grouping import group_by
from offermap.core.phrasing import counted
from offermap.dashboard.charts.counts import BAR, count_bars
from offermap.dashboard.charts.palette import label_scale
from offermap.dashboard.components import preprocessing, search
from offermap.dashboard.components.charts import clicked
from offermap.dashboard.components.nomenclature import show_occupations
from offermap.dashboard.components.reader import show_offers
from offermap.dashboard.components.widgets import show_open_tab
from offermap.dashboard.session import state

MOST_BARS = 40


def show_labels(analysis: Analysis) -> None:
    labels, unit = group_by(analysis, "label"), analysis.scope.unit
    counts = largest_groups(analysis, "label")
    st.markdown(
        f"{counts.sum():,} of {analysis.weights.sum():,} {unit} carry one of {counted(len(counts), 'label')}"
        f"{f'; the {MOST_BARS} commonest are drawn' * (len(counts) > MOST_BARS)}. Click a bar to read its offers."
    )
    if bar := clicked(count_bars(counts.head(MOST_BARS), label_scale(labels.names)), BAR):
        show_offers(analysis, labels.rows(bar["name"]), key="label_offers")


def show_list(analysis: Analysis) -> None:
    show_offers(analysis, np.flatnonzero(analysis.in_scope), key="all_offers")


def answer(analysis: Analysis) -> str:
    rows, jobs = analysis.in_scope, int(analysis.weights_in("jobs").sum())
    whole, count = "The file" if rows.all() else "This part of the file", int(rows.sum())
    unplaced = np.sum(rows & ~analysis.placed)
    return (
        f"**{whole} holds {counted(count, 'offer')}.**"
        + (f" With reposts counted once, that is {counted(jobs, 'job')}." if jobs < count else "")
        + (f" In no cluster: {unplaced:,}." if unplaced else "")
    )


def show_file(analysis: Analysis) -> None:
    """A tab with nothing to show is left out."""
    st.markdown(answer(analysis))
    sections: dict[str, Callable[[Analysis], None]] = {"All offers": show_list, "Occupations": show_occupations}
    if len(largest_groups(analysis, "label")):
        sections["Labels"] = show_labels
    if analysis.corpus.is_reposted.any():
        sections["Reposts"] = preprocessing.show_reposts
    if not analysis.placed.all():
        sections["Not placed"] = preprocessing.show_unplaced
    show_open_tab("offers_tab", sections, analysis)


st.title("Which offers are in the file?")
if query := search.ask():
    search.show_search(state.current(), query)
else:
    show_file(state.current())
