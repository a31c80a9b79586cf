"""What kinds of job do we post?"""

import numpy as np
import pandas as pd
import streamlit as st

from offermap.core.analysis import Analysis
from offermap.core.cache import derived
from offermap.core.space.axes import Cloud, clouds, opening_axes
from offermap.dashboard.charts import figures
from offermap.dashboard.charts.axes import scree_chart
from offermap.dashboard.charts.counts import BAR, count_bars
from offermap.dashboard.charts.map import Layers
from offermap.dashboard.charts.palette import cluster_scale
from offermap.dashboard.components.corrections import OPEN_CLUSTER
from offermap.dashboard.components.maps import neighbourhood_positions, show_map
from offermap.dashboard.components.reader import show_offers
from offermap.dashboard.components.widgets import clicked, escape_markdown
from offermap.dashboard.report import captions
from offermap.dashboard.session import state

VIEWS, COLOURS = ("Neighbourhoods", "Factor planes"), ("Colour by cluster", "Colour by label")
AT_EACH_END = 8
SUGGESTED = "The number of clusters is a suggestion. Set another in the sidebar for broader or finer kinds of job."
HOW_TO_SELECT = "Drag a box, or click a dot or a name, to read the offers."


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


def show_neighbourhoods(analysis: Analysis, groups: figures.Groups) -> None:
    positions = neighbourhood_positions(analysis)

    def draw() -> Layers:
        return figures.offers_map(analysis, positions, groups, figures.island_notes(analysis, positions, groups))

    caption = f"{captions.NEIGHBOURHOODS} {captions.sample_notice(analysis)} {HOW_TO_SELECT}"
    show_map(analysis, "neighbourhood_map", (groups.kind,), draw, caption, positions)

    st.subheader("The clusters, by size")
    st.caption("Click a bar to open its cluster, where you can rename, merge or split it.")
    numbers = {name: number for number, name in analysis.names.items()}
    sizes = pd.Series(analysis.sizes).rename(analysis.names).sort_values(ascending=False, kind="stable")
    if bar := clicked(count_bars(sizes, cluster_scale(analysis.names)), BAR):
        st.session_state[OPEN_CLUSTER] = numbers[bar["name"]]
        st.switch_page("views/clusters.py")


@derived("space")
def fitted_clouds(analysis: Analysis) -> tuple[Cloud, Cloud]:
    return clouds(analysis.space, analysis.corpus.counts[analysis.corpus.fitted])


def show_factor_plane(analysis: Analysis, groups: figures.Groups) -> None:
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
        with_labels = (
            groups.kind == "cluster" and analysis.offers.columns.label and st.toggle("Labels", key="with_labels")
        )
    axes = (across, up)
    positions = figures.on_plane(analysis.points, axes)

    def draw() -> Layers:
        named = [groups, figures.by_label(analysis)] if with_labels else [groups]
        notes = [figures.centroid_notes(analysis, positions, offers.masses, some) for some in named]
        notes += [figures.term_notes(analysis, terms, axes)] if with_terms else []
        titles = figures.axis_titles(space.shares, axes)
        return figures.offers_map(analysis, positions, groups, pd.concat(notes, ignore_index=True), titles)

    caption = (
        "An axis is one of the main ways in which the offers differ, and its inertia is the share of their "
        f"differences that it shows. A name points to its offers' mean. "
        f"{captions.sample_notice(analysis)} {HOW_TO_SELECT}"
    )
    show_map(analysis, "factor_map", (groups.kind, axes, with_terms, with_labels), draw, caption, positions)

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
    st.altair_chart(scree_chart(pd.DataFrame(scree).assign(shown=np.isin(numbers, axes))), width="stretch")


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
st.title("What kinds of job do we post?")
st.markdown(f"**{escape_markdown(captions.overview(analysis))}**")
if notices := [*analysis.notices, *([SUGGESTED] if analysis.suggestion else [])]:
    st.caption(escape_markdown(" ".join(notices)))
with st.container(horizontal=True, gap="large"):
    view = switch("View", VIEWS)
    by_label = len(analysis.offers.labels.categories) > 0 and switch("Colour", COLOURS) == COLOURS[1]
groups = figures.by_label(analysis) if by_label else figures.by_cluster(analysis)
if view == VIEWS[0]:
    show_neighbourhoods(analysis, groups)
else:
    show_factor_plane(analysis, groups)
