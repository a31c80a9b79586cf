"""What is each cluster, and is it right?"""

from functools import partial

import numpy as np
import streamlit as st

from offermap.core.analysis import Analysis
from offermap.core.describe.breakdown import break_down
from offermap.core.describe.description import characteristic_terms, summary, typical_offers
from offermap.core.describe.relations import nearest_clusters
from offermap.core.describe.stability import stabilities
from offermap.dashboard.charts import figures
from offermap.dashboard.charts.clusters import LEAF, share_bars
from offermap.dashboard.charts.palette import cluster_colour
from offermap.dashboard.components import corrections
from offermap.dashboard.components.corrections import OPEN_CLUSTER
from offermap.dashboard.components.maps import show_map
from offermap.dashboard.components.reader import show_offers
from offermap.dashboard.components.widgets import bind_widget, clicked, counted, escape_markdown, fingerprint
from offermap.dashboard.report import captions
from offermap.dashboard.session import state

VIEWS = ("One by one", "How they relate")
VALUES, MONTHS = 10, 36


def open_cluster(number: int) -> None:
    st.session_state.update({OPEN_CLUSTER: number, "clusters_view": VIEWS[0]})


def open_leaf() -> None:
    for leaf in st.session_state["tree"]["selection"][LEAF]:
        open_cluster(leaf["cluster"])


def show_relations(analysis: Analysis) -> None:
    st.subheader("Which clusters are alike")
    st.caption(f"{captions.TREE} Click a name to open its cluster.")
    st.altair_chart(figures.cluster_dendrogram(analysis), width="stretch", key="tree", on_select=open_leaf)
    if len(analysis.names) > 1:
        st.subheader("Clusters and their terms")
        caption = (
            "A correspondence analysis: a cluster lies in the direction of the terms that it favours, and an axis's "
            "inertia is the share of the clusters' differences that it shows. Click a name or a term for its offers."
        )
        show_map(analysis, "cluster_term_map", (), partial(figures.cluster_term_map, analysis), caption)


def show_cluster(analysis: Analysis, cluster: int) -> None:
    size, placed = analysis.sizes[cluster], sum(analysis.sizes.values())
    with st.container(horizontal=True, gap="large"):
        st.metric("Offers", f"{size:,}", width="content")
        st.metric("Share of all", f"{size / placed:.0%}", width="content")
        last_metric = st.container(width="content")  # the slowest, so it is filled at the end
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        for rank, (other, apart) in enumerate(nearest_clusters(analysis, cluster).head(3).items()):
            if not rank:
                st.caption("Nearest clusters", width="content")
            name, help = (
                escape_markdown(corrections.numbered(analysis)(other)),
                f"Distance between the centres: {apart:.2f}",
            )
            st.button(name, key=f"nearest_{rank}", help=help, on_click=open_cluster, args=(other,))

    if sentences := summary(analysis, cluster):
        st.subheader("In its offers' own words")
        st.markdown("\n".join(f"- “{escape_markdown(sentence)}” (offer {row + 1:,})" for row, sentence in sentences))
    st.subheader("Its characteristic terms")
    corrections.show_terms(analysis, characteristic_terms(analysis)[cluster])
    st.subheader("Its offers, the most typical first")
    rows = typical_offers(analysis, cluster)
    show_offers(analysis, rows, "typical")

    roles = analysis.offers.columns
    if roles.label:
        st.subheader("Its labels")
        show_breakdown(analysis, cluster, rows, roles.label, "labels")
    st.subheader("By another column")
    long = (roles.description, roles.profile, roles.company_description)
    columns = sorted(analysis.offers.table.columns, key=lambda name: (name in long, name in (roles.title, roles.label)))
    show_breakdown(analysis, cluster, rows, st.selectbox("Column", columns, width=340), "breakdown")
    stability = stabilities(analysis)[cluster]
    last_metric.metric("Stability", captions.stability(stability), help=captions.STABILITY, width="content")


def show_breakdown(analysis: Analysis, cluster: int, rows: np.ndarray, column: str, key: str) -> None:
    breakdown = break_down(analysis, column)
    table = breakdown.table(analysis, cluster).reset_index(names="code")
    shown = table.tail(MONTHS) if breakdown.by_month else table.head(VALUES)
    which = "last" if breakdown.by_month else "commonest"
    capped = f"The {len(shown)} {which} of {len(table):,}. " if len(shown) < len(table) else ""
    st.caption(f"{capped}A bar is a share of this cluster, and a tick the share among all offers. Click a bar to read.")
    if bar := clicked(share_bars(shown, cluster_colour(cluster), key), key):
        rows = rows[breakdown.values.codes[rows] == bar["code"]]
        st.markdown(f"**{counted(len(rows), 'offer')}: {escape_markdown(breakdown.values.categories[bar['code']])}**")
        show_offers(analysis, rows, f"{key}_offers")


analysis = state.current()
st.title("What is each cluster?")
st.markdown(f"**{escape_markdown(captions.overview(analysis))}**")
with st.container():  # always there, so that an edit moves nothing else on the page
    corrections.show_edit_notice(analysis)
view = st.segmented_control(
    "View", VIEWS, default=VIEWS[0], required=True, key="clusters_view", label_visibility="collapsed"
)
if view == VIEWS[1]:
    show_relations(analysis)
else:
    remembered = st.session_state.get(OPEN_CLUSTER)
    cluster = remembered if remembered in analysis.names else min(analysis.names)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        # A box shows its old text until its key changes.
        choice = bind_widget(f"cluster_{fingerprint(repr(analysis.names))}", cluster, open_cluster)
        st.selectbox("Cluster", analysis.names, format_func=corrections.numbered(analysis), **choice)
        corrections.show_editor(analysis, cluster)
    show_cluster(analysis, cluster)
