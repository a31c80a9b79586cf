"""What kinds of job do we post?"""

from functools import partial
from typing import Any

import numpy as np
import pandas as pd
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from offermap.core.analysis import Analysis
from offermap.core.cache import derived
from offermap.core.space.axes import Cloud, clouds, opening_axes
from offermap.dashboard.charts import figures
from offermap.dashboard.charts.axes import scree_chart
from offermap.dashboard.charts.clusters import size_bars
from offermap.dashboard.charts.palette import cluster_colour
from offermap.dashboard.components.charts import clicked, show_chart
from offermap.dashboard.components.corrections import OPEN_CLUSTER, numbered
from offermap.dashboard.components.findings import findings_slot, show_findings
from offermap.dashboard.components.maps import HOW_TO_SELECT, neighbourhood_positions, show_cluster_map, show_map
from offermap.dashboard.components.markdown import escape_markdown
from offermap.dashboard.components.reader import show_offers
from offermap.dashboard.components.widgets import bind_widget, fingerprint
from offermap.dashboard.report import captions
from offermap.dashboard.session import state

VIEWS, COLOURS = ("Neighbourhoods", "Factor map"), ("Colour by cluster", "Colour by label")
AT_EACH_END = 8
SUGGESTED = "The number of clusters is a suggestion. Set another in the sidebar for broader or finer kinds of job."
HOW_TO_OPEN = "Click a name to open it. Click a dot, or drag a box, to read or move offers."
OPENED = "opened_on_map"  # the session's key for the cluster whose sub-clusters the map shows
CLUSTERS_PAGE = "views/clusters.py"


def switch(label: str, options: tuple[str, ...]) -> str:
    return st.segmented_control(
        label,
        options,
        default=options[0],
        required=True,
        key=f"map_{label.lower()}",
        label_visibility="collapsed",
        persist_state="session",
    )


def open_on_map(cluster: int | None) -> None:
    st.session_state[OPENED] = cluster
    if cluster:
        st.session_state[OPEN_CLUSTER] = cluster


def show_neighbourhoods(analysis: Analysis, by: str, controls: DeltaGenerator) -> None:
    opened = st.session_state.get(OPENED)
    opened = opened if analysis.totals.get(opened or 0) else None
    filled = [number for number, total in analysis.totals.items() if total]
    choice = bind_widget(f"opened_{fingerprint(repr(analysis.names))}", opened, open_on_map)
    options: dict[str, Any] = {"placeholder": "Open a cluster", "label_visibility": "collapsed", "width": 300}
    controls.selectbox("Open a cluster", filled, None, numbered(analysis), **options, **choice)
    if opened:
        with st.container(horizontal=True, vertical_alignment="center"):
            st.button("All clusters", icon=":material/arrow_back:", key="close", on_click=open_on_map, args=(None,))
            size = analysis.scope.counted(analysis.totals[opened])
            st.markdown(f"**{escape_markdown(analysis.names[opened])}**, {size}", width="content")
            st.page_link(CLUSTERS_PAGE, label="Its profile", icon=":material/category:", query_params=address())
        show_cluster_map(analysis, opened)
    else:
        how = HOW_TO_OPEN if by == "cluster" else HOW_TO_SELECT
        caption = f"{captions.NEIGHBOURHOODS} {captions.sample_notice(analysis)} {how}"
        positions, draw = neighbourhood_positions(analysis), partial(figures.offers_map, analysis, by)
        show_map(analysis, "neighbourhood_map", (by,), draw, caption, positions, open_on_map)
    show_sizes(analysis)


def show_sizes(analysis: Analysis) -> None:
    st.subheader(f"The clusters, in {analysis.scope.unit}")
    st.caption("Click a bar for its cluster's profile, where you can rename, merge or split it.")
    sizes = pd.Series(analysis.totals).sort_values(ascending=False, kind="stable")
    bars = sizes.rename_axis("code").reset_index(name="size")
    bars["name"], bars["colour"] = bars["code"].map(numbered(analysis)), bars["code"].map(cluster_colour)
    if bar := clicked(size_bars(bars.assign(share=bars["size"] / max(sizes.sum(), 1)), "size"), "size"):
        st.session_state[OPEN_CLUSTER] = bar["code"]
        st.switch_page(CLUSTERS_PAGE, query_params=address())


def address() -> dict[str, str]:
    """The project's part of the address. Putting it back after a link dropped it would add a step to Back."""
    return st.query_params.to_dict()


@derived("space")
def fitted_clouds(analysis: Analysis) -> tuple[Cloud, Cloud]:
    return clouds(analysis.space, analysis.corpus.counts[analysis.corpus.fitted])


def show_factor_plane(analysis: Analysis, by: str) -> None:
    space, (offers, terms) = analysis.space, fitted_clouds(analysis)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        across, up = (
            st.selectbox(
                side,
                range(space.dimensions),
                axis,
                lambda axis: f"Axis {axis + 1} ({space.shares[axis]:.1%})",
                key=f"axis_{side}_{analysis.settings.space.method}_{space.dimensions}",
                width=170,
            )
            for side, axis in zip(("Across", "Up"), opening_axes(space), strict=True)
        )
        with_terms = st.toggle("Strongest terms", True, key="with_terms")
        has_labels = by == "cluster" and len(analysis.labels.categories) > 0
        named = (by, "label") if has_labels and st.toggle("Labels", key="with_labels") else (by,)
    axes = (across, up)
    positions = figures.on_plane(analysis.points, axes)
    draw = partial(figures.factor_map, analysis, axes, named, offers, terms if with_terms else None)
    caption = (
        "An axis is one of the main ways in which the offers differ, and its inertia is the share of their "
        f"differences that it shows. A name's disc is at its offers' mean. "
        f"{captions.sample_notice(analysis)} {HOW_TO_SELECT}"
    )
    show_map(analysis, "factor_map", (named, axes, with_terms), draw, caption, positions)

    st.subheader("What the axes mean")
    sides = {across: ("Left", "Right"), up: ("Bottom", "Top")} if up != across else {across: ("Left", "Right")}
    axis = st.segmented_control(
        "Axis", list(sides), default=across, required=True, format_func=lambda axis: f"Axis {axis + 1}"
    )
    st.caption(
        "Contribution: how much of the axis a term or an offer makes. "
        "Squared cosine: how faithfully the axis shows it, from 0 (not at all) to 1 (fully)."
    )
    for side, sign in zip(sides[axis], (-1, 1), strict=True):
        show_end(analysis, offers, terms, axis, sign, side)

    st.subheader("How much each axis shows")
    numbers = np.arange(space.dimensions)
    scree = {"axis": numbers + 1, "share": space.shares, "cumulative": np.cumsum(space.shares)}
    show_chart(scree_chart(pd.DataFrame(scree).assign(shown=np.isin(numbers, axes))))


def show_end(analysis: Analysis, offers: Cloud, terms: Cloud, axis: int, sign: int, side: str) -> None:
    def measures(cloud: Cloud, points: np.ndarray) -> pd.DataFrame:
        contributions, cosines = 100 * cloud.contributions(axis)[points], cloud.squared_cosines(axis)[points]
        return pd.DataFrame({"Contribution (%)": contributions.round(2), "Squared cosine": cosines.round(2)})

    strongest, rows = terms.end(axis, sign, AT_EACH_END), offers.end(axis, sign, AT_EACH_END)
    words = [analysis.corpus.vocabulary.terms[term] for term in strongest]
    with st.expander(f"**{side}**: {escape_markdown(', '.join(words)) or 'nothing lies on this side'}"):
        st.dataframe(measures(terms, strongest).set_axis(pd.Index(words, name="Term")))
        show_offers(analysis, analysis.corpus.fitted[rows], f"end_{side}", measures(offers, rows))


analysis = state.current()
heading, links = st.columns([5, 4], vertical_alignment="bottom")
heading.title("What kinds of job do we post?")
with links.container(horizontal=True, horizontal_alignment="right"):
    if len(analysis.labels.categories):
        st.page_link(
            "views/agreement.py", label="Agreement with labels", icon=":material/grid_on:", query_params=address()
        )
    st.page_link("views/share.py", label="Send a report", icon=":material/download:", query_params=address())
findings = findings_slot()
notices = [*analysis.notices, SUGGESTED if analysis.suggestion else None, captions.edit_notice(analysis)]
oddities = set(map(str, analysis.oddities.values()))  # a finding, and each one's profile, tell of them
notices = [notice for notice in notices if notice not in oddities]
if any(notices):
    st.caption(escape_markdown(" ".join(filter(None, notices))))
with (controls := st.container(horizontal=True, gap="medium", vertical_alignment="center")):
    view = switch("View", VIEWS)
    by = "label" if len(analysis.labels.categories) and switch("Colour", COLOURS) == COLOURS[1] else "cluster"
if view == VIEWS[0]:
    show_neighbourhoods(analysis, by, controls)
else:
    show_factor_plane(analysis, by)
show_findings(analysis, findings)
