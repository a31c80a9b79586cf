"""The comparisons of the Trends page: a heat map of employers or places, and two groups side by side."""

import numpy as np
import streamlit as st

from offermap.core.analysis import Analysis
from offermap.core.describe.contrasts import ALIKE, MORE, largest_groups, mix, side_by_side, two_sides
from offermap.core.describe.grouping import Grouping, group_by
from offermap.core.describe.kinds import SKILL, kinds_of
from offermap.dashboard.charts.trends import CELL, PAIR, mix_grid, paired_bars
from offermap.dashboard.components.charts import clicked
from offermap.dashboard.components.files import table_download
from offermap.dashboard.components.groupings import NO_GROUPS, choose_grouping
from offermap.dashboard.components.markdown import escape_markdown, quoted
from offermap.dashboard.components.reader import show_offers
from offermap.dashboard.components.widgets import remembered

KINDS = {
    "cluster": "Clusters",
    "subcluster": "Sub-clusters",
    SKILL: "Skills",
    "occupation": "Occupations",
    "label": "Labels",
}
GROUPS, COLUMNS, BARS, LISTED_GROUPS = 20, 16, 15, 1000
SURE = "▲ and ▼ mark gaps too large to be chance."


def choose_kinds(analysis: Analysis, key: str) -> str:
    """What the figures are shares of."""
    options = [of for of in KINDS if of != "label" or len(analysis.labels.categories)]
    return st.selectbox(
        "Show", options, format_func=KINDS.__getitem__, width=190, **remembered(key, "cluster", options)
    )


def show_behind(analysis: Analysis, of: str, name: str, grouping: Grouping, group: str) -> None:
    """The offers behind a mark: those of one kind in one group, with the ones that count first."""
    rows, heading = np.intersect1d(kinds_of(analysis, of).rows(name), grouping.rows(group)), f"{name}, {group}"
    st.subheader(escape_markdown(f"{heading}: {analysis.scope.counted(analysis.weights[rows].sum())}"))
    show_offers(analysis, rows[np.argsort(analysis.weights[rows] == 0, kind="stable")], "behind")


def show_mix(analysis: Analysis) -> None:
    unit, (by, of) = analysis.scope.unit, _choose(analysis, "mix")
    sizes = largest_groups(analysis, by)
    cells = mix(analysis, by, of, GROUPS)
    if not cells["count"].any():
        st.info(NO_GROUPS)
        return
    commonest = cells.groupby("name", sort=False)["count"].sum().nlargest(COLUMNS)
    cells = cells[cells["name"].isin(commonest.index[commonest > 0])]
    some = f"The {GROUPS} largest of {len(sizes):,} groups. " if len(sizes) > GROUPS else ""
    st.caption(f"{some}Each cell is a share of its row's {unit}, which are in brackets. {SURE} Click a cell.")
    if cell := clicked(mix_grid(cells, unit), CELL):
        show_behind(analysis, of, cell["name"], group_by(analysis, by), cell["group"])
    table_download("The groups' figures", lambda: mix(analysis, by, of, LISTED_GROUPS).assign(unit=unit), "mix")


def show_side_by_side(analysis: Analysis) -> None:
    unit, (by, of) = analysis.scope.unit, _choose(analysis, "pair")
    names = largest_groups(analysis, by).index[:LISTED_GROUPS].tolist()
    if len(names) < 2:
        st.info("These offers do not fall in two groups of that kind. Choose another grouping.")
        return
    left, right = st.columns(2)
    first = left.selectbox("Compare", names, **remembered("first_side", names[0], names))
    others = [name for name in names if name != first]
    second = right.selectbox("With", others, None, placeholder="All others", **remembered("second_side", None, others))
    table, sides = side_by_side(analysis, by, first, second, of), two_sides(analysis, by, first, second)
    if table.empty:
        st.info("These two groups have nothing of that kind to compare.")
        return

    top, (one, other) = table.iloc[0], map(escape_markdown, sides.names)
    if top.verdict == ALIKE:
        st.markdown(f"**{one} and {other if second else 'the others'} differ by no more than chance.**")
    else:
        st.markdown(
            f"**{one} has {'more' if top.verdict == MORE else 'less'} of {quoted(top['name'])}:** "
            f"{top.share_first:.0%} of its {analysis.scope.counted(top.total_first)}, against {top.share_second:.0%} "
            f"of {top.total_second:,} for {other if second else 'the others'}."
        )
    st.caption(f"Shares of each side's {unit}, the surest gaps first. {SURE} Click a bar.")
    if bar := clicked(paired_bars(table.head(BARS), sides.names, unit), PAIR):
        show_behind(analysis, of, bar["name"], sides, bar["side"])
    named = table.assign(first=sides.names[0], second=sides.names[1], unit=unit)
    table_download("Both sides' figures", lambda: named, "side-by-side")


def _choose(analysis: Analysis, key: str) -> tuple[str, str]:
    """The groups to compare, and what they are compared on."""
    offers = analysis.offers
    varied = [by for by, values in (("employer", offers.employers), ("place", offers.places)) if values.codes.max() > 0]
    with st.container(horizontal=True, gap="medium"):
        by = choose_grouping(analysis, "contrast_by", default=next(iter(varied), "cluster"))
        of = choose_kinds(analysis, f"{key}_of")
    return by, SKILL if of == by else of
