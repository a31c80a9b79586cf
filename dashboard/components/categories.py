"""Edit the categories: what offermap proposes, one table for them all, and labels taken from the clusters."""

import numpy as np
import pandas as pd
import streamlit as st

from offermap.core.analysis import Analysis
from offermap.core.describe.grouping import group_by
from offermap.core.labels.cleaning import adopt_clusters, groups_at, label_mapping, label_sizes, rename_labels
from offermap.core.labels.proposals import Proposal, proposals
from offermap.core.phrasing import counted
from offermap.dashboard.components.actions import action_button
from offermap.dashboard.components.drafts import edit_in_table
from offermap.dashboard.components.labelling import ask_for_labels, learnt
from offermap.dashboard.components.markdown import escape_markdown
from offermap.dashboard.components.reader import show_offers
from offermap.dashboard.components.tables import count_column
from offermap.dashboard.session import state

FIRST_PROPOSALS = 3
SHOWN_LABELS = 20  # a longer table scrolls
LEVELS = {"cluster": "Clusters", "subcluster": "Sub-clusters"}
BY_CONSTRUCTION = "Labels taken from the clusters agree with them by construction, so a higher agreement proves little."


def show_categories(analysis: Analysis) -> None:
    if len(analysis.labels.categories):
        show_proposals(analysis)
        show_table(analysis)
    else:
        ask_for_labels("No offer has a label yet. Take them from the clusters, below, or from a column of your file.")
    show_adoption(analysis)
    if analysis.labels_are_cleaned and st.toggle("Show where your file's labels went"):
        titles = {"label": "In your file", "cleaned_label": "Now", "rows": "Rows"}
        st.dataframe(label_mapping(analysis), hide_index=True, column_config=titles)


def show_proposals(analysis: Analysis) -> None:
    proposed, labels = learnt(proposals, analysis) or (), counted(len(analysis.labels.categories), "label")
    if not proposed:
        st.markdown(f"**You have {labels}, and the texts call for no merger, split or new label.**")
        return
    st.markdown(f"**You have {labels}. The texts suggest {counted(len(proposed), 'change')}, the most useful first.**")
    for place, proposal in enumerate(proposed[:FIRST_PROPOSALS]):
        show_proposal(analysis, proposal, place)
    if others := proposed[FIRST_PROPOSALS:]:
        with st.expander(f"{len(others)} more"):
            for place, proposal in enumerate(others, FIRST_PROPOSALS):
                show_proposal(analysis, proposal, place)
    st.caption(f"Agreement is the share of {analysis.scope.unit} in their label's cluster. {BY_CONSTRUCTION}")


def show_proposal(analysis: Analysis, proposal: Proposal, place: int) -> None:
    with st.container(border=True, gap="xsmall"):
        words, buttons = st.columns([4, 1.1], vertical_alignment="center")
        words.markdown(f"**{escape_markdown(proposal.sentence)}**")
        shares = f"Agreement: {proposal.before:.0%} now, {proposal.after:.0%} after."
        words.caption(f"{escape_markdown(proposal.evidence)} {shares}")
        with buttons, st.container(horizontal=True, horizontal_alignment="right", vertical_alignment="center"):
            reading = st.toggle("Offers", key=f"proposed_offers_{place}_{state.version()}")
            action_button(proposal.kind.capitalize(), *proposal.edit(), key=f"proposal{place}", type="primary")
        if reading:
            listed = analysis.weights[proposal.rows] > 0
            extra = pd.DataFrame({"Would be labelled": np.array(proposal.names, object)[proposal.parts[listed]]})
            show_offers(analysis, proposal.rows[listed], f"proposed{place}", extra)


def show_table(analysis: Analysis) -> None:
    st.subheader("Rename, merge or retire")
    st.caption(
        "Double-click a cell to change it. A retired label's offers wait under Missing labels. "
        "Your file's own column never changes."
    )
    sizes = label_sizes(analysis)
    table = pd.DataFrame({"label": sizes.index, "size": sizes.to_numpy(), "name": "", "into": None, "retire": False})
    spread = group_by(analysis, "label").crosstab(group_by(analysis, "cluster"), analysis.weights).loc[sizes.index]
    table.insert(2, "cluster", spread.idxmax(axis=1).where(spread.any(axis=1), "").to_numpy())
    columns = {
        "label": st.column_config.TextColumn("Label", width=265),
        "size": count_column(analysis.scope.unit.capitalize(), width=60),
        "cluster": st.column_config.TextColumn("Most are in the cluster", width=215),
        "name": st.column_config.TextColumn("New name", width=130),
        "into": st.column_config.SelectboxColumn("Merge into", options=sorted(sizes.index), width=130),
        "retire": st.column_config.CheckboxColumn("Retire", width=60),
    }
    edit_in_table(
        table.assign(into=pd.array(table["into"], "str")).set_axis(sizes.index.tolist()),
        ("name", "into", "retire"),
        "categories",
        lambda edited: state.act(rename_labels, new_names(edited)),
        column_config=columns,
        height="content" if len(table) <= SHOWN_LABELS else "auto",
    )


def new_names(edited: pd.DataFrame) -> dict[str, str | None]:
    """What the table asks for. A label that is merged into another shares its fate, whatever that is."""
    table = edited.set_index("label").fillna({"name": ""})
    table["into"] = table["into"].where(table["into"].isin(table.index), "")  # it may have gone while the edit waited

    def fate(label: str) -> str | None:
        chain = [label]
        while not table.at[label, "retire"] and table.at[label, "into"] not in ("", *chain):
            chain.append(label := table.at[label, "into"])
        if table.at[label, "retire"]:
            return None
        if table.at[label, "into"]:  # the mergers go round in a circle, so any one of its labels will do
            label = min(chain[chain.index(table.at[label, "into"]) :])
        return str(table.at[label, "name"]).strip() or label

    return {label: name for label in table.index if (name := fate(label)) != label}


def show_adoption(analysis: Analysis) -> None:
    st.subheader("Take labels from the clusters")
    with st.container(horizontal=True, vertical_alignment="bottom"):
        level = st.radio("Level", list(LEVELS), format_func=LEVELS.__getitem__, horizontal=True, width="content")
        groups = groups_at(analysis, level)
        names = dict(zip(groups.numbers, groups.names, strict=True))
        chosen = st.multiselect(
            "Which",
            list(names),
            format_func=names.__getitem__,
            placeholder=f"All {len(names)}",
            key=f"adopted_{level}_{state.version()}",
        )
        label = f"Use {'these' if chosen else 'all'} as labels"
        # The choice is in the key, so a click that overtakes it cannot adopt what was chosen before.
        action_button(label, adopt_clusters, level, chosen or None, key="_".join(map(str, ["adopt", level, *chosen])))
    st.caption("Each offer takes its cluster's name, unless you settled its label yourself. It can be undone.")
