"""One cluster's profile: its size, its sub-clusters and occupations, its words, its offers and any breakdown."""

from collections.abc import Callable

import numpy as np
import pandas as pd
import streamlit as st

from offermap.core.analysis import Analysis
from offermap.core.describe import pay
from offermap.core.describe.columns import group_by_column, shares_within, telling_columns
from offermap.core.describe.description import characteristic_terms, summary, typical_offers
from offermap.core.describe.grouping import Grouping, group_by
from offermap.core.describe.occupations import coded, commonest_occupations
from offermap.core.describe.relations import nearest_clusters
from offermap.core.describe.stability import stabilities
from offermap.core.settings import PARTS
from offermap.dashboard.charts import figures
from offermap.dashboard.charts.clusters import share_bars, size_bars
from offermap.dashboard.charts.palette import cluster_colour
from offermap.dashboard.charts.pay import money
from offermap.dashboard.components import corrections
from offermap.dashboard.components.charts import clicked
from offermap.dashboard.components.maps import show_cluster_map, show_selection
from offermap.dashboard.components.markdown import escape_markdown, quoted
from offermap.dashboard.components.reader import show_offers
from offermap.dashboard.report import captions

VALUES, OCCUPATIONS, NEAREST = 10, 8, 3


def show_profile(analysis: Analysis, cluster: int, open_cluster: Callable[[int], None]) -> None:
    """Everything about one cluster. A click on a nearby one calls `open_cluster`."""
    size, total = analysis.totals[cluster], max(sum(analysis.totals.values()), 1)
    with st.container(horizontal=True, gap="large"):
        st.metric(analysis.scope.unit.capitalize(), f"{size:,}", width="content")
        st.metric("Share of all", f"{size / total:.0%}", width="content")
        _show_pay(analysis, cluster)
        last_metric = st.container(width="content")  # the slowest, so it is filled at the end
    if cluster in analysis.oddities:
        st.info(escape_markdown(analysis.oddities[cluster]))
    rows = typical_offers(analysis, cluster)
    rows = rows[analysis.in_scope[rows]]
    if not size:
        st.caption(f"This cluster has no {analysis.scope.unit} among those chosen in the sidebar.")
        return

    st.subheader("Its sub-clusters")
    show_cluster_map(analysis, cluster)
    _show_kinds(analysis, cluster, rows)
    if sentences := summary(analysis, cluster):
        st.subheader("In its offers' own words")
        st.markdown("\n".join(f"- {quoted(sentence)} (offer {row + 1:,})" for row, sentence in sentences))
    st.subheader("Its characteristic terms")
    corrections.show_terms(analysis, characteristic_terms(analysis)[cluster])
    st.subheader("Its offers, the most typical first")
    show_offers(analysis, rows, "typical")

    if len(analysis.labels.categories):
        st.subheader("Its labels")
        _show_breakdown(analysis, cluster, rows, group_by(analysis, "label"), "labels")
    texts = {name for role in PARTS for name in analysis.offers.columns.of(role)}
    if columns := [name for name in telling_columns(analysis) if name not in texts]:
        st.subheader("By another column")
        column = st.selectbox("Column", columns, key="breakdown_column", width=340)
        _show_breakdown(analysis, cluster, rows, group_by_column(analysis, column), "breakdown")
    _show_nearest(analysis, cluster, open_cluster)
    stability = stabilities(analysis)[cluster]
    hint = captions.STABILITY + ("" if np.isnan(stability) else f" Here, {stability:.0%} of it comes back.")
    last_metric.metric("Stability", captions.stability(stability), help=hint, width="content")


def _show_pay(analysis: Analysis, cluster: int) -> None:
    """As on the Pay page, in the file's main currency."""
    for currency in pay.currencies(analysis).index[:1]:
        own = pay.pay_by_group(analysis, "cluster", currency).reindex([analysis.names[cluster]]).iloc[0]
        if own["stating"] >= pay.FEWEST_JOBS:
            hint = f"For a full-time year, over the {analysis.scope.counted(int(own['stating']))} that state it."
            st.metric("Median pay a year", money(own["median"], currency), help=hint, width="content")


def _show_kinds(analysis: Analysis, cluster: int, rows: np.ndarray) -> None:
    """Sub-clusters beside occupations, with the offers behind a clicked bar under both."""
    grouping, colours = figures.subclusters_of(analysis, cluster)
    subclusters = shares_within(grouping, analysis.clusters == cluster, analysis.weights).sort_index()
    occupations = commonest_occupations(analysis, rows, OCCUPATIONS)
    occupations = occupations.assign(name=occupations["occupation"] + " · " + occupations["code"])
    left, right = st.columns(2, gap="large")
    with left:
        st.markdown(f"**Sub-clusters**, in {analysis.scope.unit}")
        subcluster = _clicked_size(subclusters.assign(colour=colours[subclusters.index]), "subcluster")
    with right:
        st.markdown(f"**Commonest occupations**, with their codes, in {analysis.scope.unit}")
        occupation = _clicked_size(occupations.assign(colour=cluster_colour(cluster)), "occupation")
    if subcluster is not None:
        which = f"in “{grouping.names[subcluster]}”"
        show_selection(analysis, rows[grouping.codes[rows] == subcluster], which, "subcluster")
    if occupation is not None:
        which = f"as “{occupations['occupation'][occupation]}”"
        show_selection(analysis, rows[coded(analysis).occupations[rows] == occupation], which, "occupation")


def _clicked_size(table: pd.DataFrame, key: str) -> int | None:
    if table.empty:
        st.caption("None was recognised.")
        return None
    bar = clicked(size_bars(table[["name", "size", "share", "colour"]].reset_index(names="code"), key), key)
    return bar["code"] if bar else None


def _show_breakdown(analysis: Analysis, cluster: int, rows: np.ndarray, grouping: Grouping, key: str) -> None:
    weights = analysis.weights * analysis.placed
    table = shares_within(grouping, analysis.clusters == cluster, weights).reset_index(names="code")
    if not table["size"].any():
        st.caption("This cluster's offers have no value there.")
        return
    shown = table if grouping.ordered else table.head(VALUES)
    capped = f"The {len(shown)} commonest of {len(table):,}. " if len(shown) < len(table) else ""
    st.caption(f"{capped}Bars: this cluster's {analysis.scope.unit}. Ticks: all clusters'. Click a bar to read.")
    if bar := clicked(share_bars(shown, cluster_colour(cluster), key, analysis.scope.unit, grouping.ordered), key):
        which = f"with “{grouping.names[bar['code']]}”"
        show_selection(analysis, rows[grouping.codes[rows] == bar["code"]], which, key)


def _show_nearest(analysis: Analysis, cluster: int, open_cluster: Callable[[int], None]) -> None:
    nearest = nearest_clusters(analysis, cluster).head(NEAREST)
    if len(nearest):
        st.subheader("Its nearest clusters")
    with st.container(horizontal=True, gap="xsmall"):
        for rank, (other, apart) in enumerate(nearest.items()):
            name, hint = escape_markdown(corrections.numbered(analysis)(other)), f"Their centres are {apart:.2f} apart."
            st.button(name, key=f"nearest_{rank}", help=hint, on_click=open_cluster, args=(other,))
