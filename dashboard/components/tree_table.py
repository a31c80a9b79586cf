"""The one table that edits the whole tree: rename, merge and move, on both levels."""

import numpy as np
import pandas as pd
import streamlit as st

from offermap.core import editing
from offermap.core.analysis import Analysis
from offermap.dashboard.components.corrections import numbered
from offermap.dashboard.components.drafts import edit_in_table
from offermap.dashboard.components.tables import ROW_HEIGHT, count_column
from offermap.dashboard.session import state

OWN_CLUSTER = "A cluster of its own"
VISIBLE_ROWS = 16
HELP = (
    "Double-click a cell to change it. Type over a **name** to rename; two with the same name merge. "
    "**Move to** merges a cluster with another, or moves a sub-cluster."
)


def show_tree_table(analysis: Analysis) -> None:
    """All its changes are one action and one undo."""
    table = _lines(analysis)
    targets = {numbered(analysis)(number): number for number in analysis.names} | {OWN_CLUSTER: editing.OWN_CLUSTER}
    columns = {
        "level": st.column_config.TextColumn("Cluster", width=60),
        "name": st.column_config.TextColumn("Name", max_chars=editing.MAX_NAME_LENGTH, required=True, width=340),
        "size": count_column(analysis.scope.unit.capitalize(), width=70),
        "share": st.column_config.ProgressColumn("Share of all", format="%.1f%%", max_value=table["share"].max() or 1),
        "into": st.column_config.SelectboxColumn("Move to", options=list(targets), width=260),
    }

    def apply(edited: pd.DataFrame) -> bool:
        changed = edited[(edited["name"] != table["name"]) | edited["into"].isin(targets)].fillna({"name": ""})
        lines: dict[bool, list[editing.Line]] = {True: [], False: []}
        for line in changed.itertuples():
            lines[line.is_cluster].append((line.number, line.name, targets.get(line.into)))
        return state.act(editing.edit_tree, clusters=lines[True], subclusters=lines[False])

    st.caption(HELP)
    edit_in_table(
        table,
        ("name", "into"),
        "tree",
        apply,
        lambda table: table.style.apply(_cluster_look, axis=1),
        column_order=list(columns),
        column_config=columns,
        row_height=ROW_HEIGHT,
        height=(min(len(table), VISIBLE_ROWS) + 1) * ROW_HEIGHT + 4,
    )


def _lines(analysis: Analysis) -> pd.DataFrame:
    """Each cluster, then its sub-clusters."""
    tree, lines = analysis.partition.tree, []
    sizes = np.bincount(analysis.subclusters, analysis.weights, minlength=max(tree.subclusters) + 1).astype(int)
    for cluster, name in tree.names.items():
        lines.append((True, cluster, str(cluster), name, analysis.totals[cluster]))
        lines += [(False, number, "      ↳", name, sizes[number]) for number, name in tree.under(cluster).items()]
    table = pd.DataFrame(lines, columns=["is_cluster", "number", "level", "name", "size"])
    table.index = pd.Index([f"{line.is_cluster} {line.number}" for line in table.itertuples()])
    share = 100 * table["size"] / max(sum(analysis.totals.values()), 1)
    return table.assign(share=share, into=pd.Series(None, table.index, dtype="str"))


def _cluster_look(line: pd.Series) -> list[str]:
    return ["background-color: #80849533; font-weight: bold" if line["is_cluster"] else ""] * len(line)
