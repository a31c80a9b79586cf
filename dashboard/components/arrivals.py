"""What the last added file changed."""

import streamlit as st

from offermap.core.adding import cluster_again
from offermap.core.analysis import Analysis
from offermap.core.arrivals import Newcomers, arrivals
from offermap.core.editing import move_offers
from offermap.core.phrasing import counted
from offermap.dashboard.charts.trends import paired_bars
from offermap.dashboard.components.actions import action_button
from offermap.dashboard.components.charts import show_chart
from offermap.dashboard.components.markdown import escape_markdown
from offermap.dashboard.components.reader import show_offers

SIDES = ("Added", "Before")


def show_arrivals(analysis: Analysis) -> None:
    with st.spinner("Looking at what changed…"):
        found = arrivals(analysis)
    first, *others = map(escape_markdown, found.sentences())
    st.subheader("What changed")
    st.markdown("\n".join([f"**{first}**\n", *(f"- {sentence}" for sentence in others)]))
    for place, group in enumerate(found.groups):
        _show_group(analysis, group, f"newcomers_{place}")
    if len(found.strays):
        with st.expander(f"{counted(len(found.strays), 'lone offer')} unlike any cluster"):
            show_offers(analysis, found.strays, "strays")

    if found.jobs:
        table = found.clusters.sort_values("jobs_added", ascending=False, kind="stable")
        sides = table[["name", "verdict"]]
        for side, when in (("first", "added"), ("second", "before")):
            jobs = table[f"jobs_{when}"]
            sides = sides.assign(**{f"count_{side}": jobs, f"total_{side}": jobs.sum()})
            sides[f"share_{side}"] = table[f"share_{when}"]
        st.caption(
            "Each cluster's share of the jobs, over the whole project. ▲ and ▼ mark gaps too large to be chance."
        )
        show_chart(paired_bars(sides, SIDES, "jobs"))
    hint = "The added offers then shape the clusters too. Your edits are kept where the new clusters match."
    action_button("Cluster all the offers again", cluster_again, key="cluster_again", help=hint)


def _show_group(analysis: Analysis, group: Newcomers, key: str) -> None:
    with st.expander(escape_markdown(f"{group.name}: {counted(group.jobs, 'job')}, for now in the nearest clusters")):
        show_offers(analysis, group.rows, key)
        if analysis.placed[group.rows].any():
            action_button("Make them a cluster", move_offers, group.rows, group.name, key=key)
