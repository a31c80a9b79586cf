"""Edit the categories: rename, merge, retire, or take them from the clusters. Each edit returns a new analysis."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

from ..analysis import Analysis
from ..categories import CLEANED_COLUMN, NO_LABEL, Categories, at_rows, overlay, rename, respelt
from ..describe.grouping import GROUPINGS, Grouping, group_by
from ..errors import OffermapError

LEVELS = ("cluster", "subcluster")
MAPPING_SHEET = "Old to new labels"


def rename_labels(analysis: Analysis, names: Mapping[str, str | None]) -> Analysis:
    """Give labels new names, all at once.

    Labels that end up with one name are merged. A blank name, or None, retires a label: its offers then have none.

    Raises:
        OffermapError: One of the labels does not exist.
    """
    for label in names:
        check_label(analysis, label)
    staying = [label for label in analysis.labels.categories if label not in names]
    spelt = respelt((name or NO_LABEL for name in names.values()), staying)
    changes = {old: new for old, new in zip(names, spelt, strict=True) if new != old}
    if not changes:
        return analysis

    before = analysis.categories
    current = {label: label for label in analysis.offers.labels.categories} | before.renamed
    renamed = {given: changes.get(label, label) for given, label in current.items()}
    adopted = None if before.adopted is None else rename(before.adopted, changes)
    decisions = {row: changes.get(label, label) for row, label in analysis.decisions.items()}
    # An offer that was moved to a label which is now retired must not fall back on the one that was overruled.
    if undecided := [row for row, label in decisions.items() if label == NO_LABEL]:
        blanks = at_rows(len(analysis.offers), np.array(undecided), [NO_LABEL] * len(undecided))
        adopted = blanks if adopted is None else overlay(adopted, blanks)
    return replace(
        analysis,
        categories=Categories({given: label for given, label in renamed.items() if label != given}, adopted),
        decisions={row: label for row, label in decisions.items() if label != NO_LABEL},
    )


def merge_labels(analysis: Analysis, labels: Sequence[str], name: str) -> Analysis:
    """Make one label of several."""
    if not name.strip():
        raise OffermapError("A label cannot be blank. Type a name for it.")
    return rename_labels(analysis, dict.fromkeys(labels, name))


def create_label(analysis: Analysis, cluster: int, name: str) -> Analysis:
    """Give all the offers of a cluster this label."""
    analysis.name_of(cluster)
    rows = np.flatnonzero(analysis.clusters == cluster)
    return adopt(analysis, rows, pd.Categorical.from_codes(np.zeros(len(rows), int), [name]))


def adopt_clusters(analysis: Analysis, level: str = "cluster", numbers: Sequence[int] | None = None) -> Analysis:
    """Label the offers of some clusters, or of all, with their cluster's name.

    The labels stay when the clusters change later. An offer whose label a reviewer settled keeps it.

    Args:
        analysis: The analysis to change.
        level: "cluster" or "subcluster".
        numbers: Those of the clusters or sub-clusters to adopt; by default, all.
    """
    groups = groups_at(analysis, level)
    if unknown := [number for number in numbers or () if number not in groups.numbers]:
        raise OffermapError(f"There is no {level} {unknown[0]}. Choose among: {', '.join(map(str, groups.numbers))}.")
    chosen = np.flatnonzero(np.isin(groups.numbers, groups.numbers if numbers is None else numbers))
    rows = np.flatnonzero(np.isin(groups.codes, chosen))
    return adopt(analysis, rows, groups.values[rows]) if len(rows) else analysis


def adopt(analysis: Analysis, rows: np.ndarray, labels: pd.Categorical) -> Analysis:
    """Give these rows labels that come from the clusters."""
    before, given = analysis.categories, analysis.offers.labels
    spelt = respelt(labels.categories, analysis.labels.categories)
    if NO_LABEL in spelt:
        raise OffermapError("A label cannot be blank. Type a name for it.")
    adopted = at_rows(len(given), rows, rename(labels, dict(zip(labels.categories, spelt, strict=True))))
    if before.adopted is not None:
        adopted = overlay(before.adopted, adopted)
    # A label that is left with no offer is retired, or next month's offers would bring it back.
    in_use = set(Categories(before.renamed, adopted).apply(given).categories)
    emptied = {label: NO_LABEL for label in given.categories if before.renamed.get(label, label) not in in_use}
    return replace(analysis, categories=Categories(before.renamed | emptied, adopted))


def groups_at(analysis: Analysis, level: str) -> Grouping:
    """The clusters or the sub-clusters, with all their offers, whatever the scope."""
    if level not in LEVELS:
        raise OffermapError(f"Labels cannot be taken from “{level}”. Choose among: {', '.join(LEVELS)}.")
    return GROUPINGS[level](analysis)


def check_label(analysis: Analysis, label: str) -> None:
    """Refuse a label that no offer carries."""
    if label not in analysis.labels.categories:
        raise OffermapError(f"No offer is labelled “{label}”. Check its spelling.")


def label_sizes(analysis: Analysis) -> pd.Series:
    """Each label's size in the scope's unit, the largest first."""
    return group_by(analysis, "label").sizes(analysis.weights).sort_values(ascending=False, kind="stable")


def label_mapping(analysis: Analysis) -> pd.DataFrame:
    """Where the file's labels went: `label`, `cleaned_label`, and how many `rows`. "" stands for no label."""
    return mapping_of(analysis.offers.labels, analysis.labels)


def mapping_of(given: pd.Categorical, cleaned: pd.Categorical) -> pd.DataFrame:
    """As `label_mapping`, for the labels of the same offers before and after."""
    pairs = pd.DataFrame({"label": given, CLEANED_COLUMN: cleaned})
    mapping = pairs.groupby(list(pairs), dropna=False, observed=True).size().reset_index(name="rows")
    mapping[list(pairs)] = mapping[list(pairs)].astype("str").fillna(NO_LABEL)
    return mapping.sort_values(["label", "rows", CLEANED_COLUMN], ascending=[True, False, True], ignore_index=True)


def mapping_sheet(analysis: Analysis) -> dict[str, pd.DataFrame]:
    """The sheet that a workbook of the offers gains once labels were cleaned; nothing before that."""
    return {MAPPING_SHEET: label_mapping(analysis)} if analysis.labels_are_cleaned else {}
