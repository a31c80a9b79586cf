"""What is each cluster, and is it right?"""

from functools import partial

import streamlit as st

from offermap.core.analysis import Analysis
from offermap.dashboard.charts import figures
from offermap.dashboard.charts.clusters import LEAF
from offermap.dashboard.components import corrections
from offermap.dashboard.components.charts import show_chart
from offermap.dashboard.components.corrections import OPEN_CLUSTER
from offermap.dashboard.components.maps import show_map
from offermap.dashboard.components.markdown import escape_markdown
from offermap.dashboard.components.profile import show_profile
from offermap.dashboard.components.tree_table import show_tree_table
from offermap.dashboard.components.widgets import bind_widget, fingerprint
from offermap.dashboard.report import captions
from offermap.dashboard.session import state

VIEWS = ("One by one", "Edit them all", "How they relate")


def open_cluster(number: int) -> None:
    st.session_state.update({OPEN_CLUSTER: number, "clusters_view": VIEWS[0]})


def open_leaf() -> None:
    for leaf in st.session_state["tree"]["selection"][LEAF]:
        open_cluster(leaf["cluster"])


def show_one(analysis: Analysis) -> None:
    remembered = st.session_state.get(OPEN_CLUSTER)
    cluster = remembered if remembered in analysis.names else min(analysis.names)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        # A box shows its old text until its key changes.
        choice = bind_widget(f"cluster_{fingerprint(repr(analysis.names))}", cluster, open_cluster)
        st.selectbox("Cluster", analysis.names, format_func=corrections.numbered(analysis), **choice)
        corrections.show_editor(analysis, cluster)
    show_profile(analysis, cluster, open_cluster)


def show_relations(analysis: Analysis) -> None:
    st.subheader("Which clusters are alike")
    st.caption(f"{captions.TREE} The figure counts {analysis.scope.unit}. Click a name to open its cluster.")
    show_chart(figures.cluster_dendrogram(analysis), key="tree", on_select=open_leaf)
    if len(analysis.names) > 1:
        st.subheader("Clusters and their terms")
        caption = "A cluster lies in the direction of the terms that it favours. Click a name or a term for its offers."
        show_map(analysis, "cluster_term_map", (), partial(figures.cluster_term_map, analysis), caption)


analysis = state.current()
st.title("What is each cluster?")
st.markdown(f"**{escape_markdown(captions.overview(analysis))}**")
with st.container():  # always there, so that an edit moves nothing else on the page
    corrections.show_edit_notice(analysis)
view = st.segmented_control(
    "View", VIEWS, default=VIEWS[0], required=True, key="clusters_view", label_visibility="collapsed"
)
(show_one, show_tree_table, show_relations)[VIEWS.index(view)](analysis)
