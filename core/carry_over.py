"""Carry the user's work on an analysis over to a new fit, on the offers that the two share."""

from dataclasses import replace
from typing import Any

import numpy as np

from .analysis import Analysis
from .clusters.agreement import UNPLACED
from .clusters.carrying import Carrier
from .clusters.partition import Partition
from .offers.identity import match_rows
from .scope import Scope


def with_work_of(previous: Analysis, analysis: Analysis) -> Analysis:
    """The new analysis with what the user did to the `previous` one, as far as it still applies."""
    rows = match_rows(previous.offers, analysis.offers)  # each old offer's new row, or -1
    if (rows < 0).all():
        return analysis
    for stage in ("corpus", "space", "points"):
        if getattr(previous, stage) is not getattr(analysis, stage):
            analysis.cache.forget(getattr(previous, stage))
    partition, notices = _with_edits_of(previous, analysis, rows)
    if previous.labels_are_cleaned and previous.offers.columns.label != analysis.offers.columns.label:
        notices.append("Your edits of the labels were made on another label column, so they no longer apply.")
    carried = replace(
        analysis,
        partition=partition,
        fit_notices=(*analysis.fit_notices, *notices),
        scope=previous.scope.suited_to(analysis.offers),
        own_skills=previous.own_skills,
        **_label_work(previous, analysis, rows),
        pay_rule=previous.pay_rule,
        framework=previous.framework,
        overruled=_at_new_rows(previous.overruled, rows),
    )
    is_empty = not carried.scope.is_whole and not carried.weights.any()
    return replace(carried, scope=Scope(carried.scope.unit)) if is_empty else carried


def _at_new_rows(choices: dict[int, str], rows: np.ndarray) -> dict[int, str]:
    return {int(rows[row]): choice for row, choice in choices.items() if rows[row] >= 0}


def _label_work(previous: Analysis, analysis: Analysis, rows: np.ndarray) -> dict[str, Any]:
    """The edits of the labels, unless they were made on another column. Added offers keep the decisions they bring."""
    if previous.offers.columns.label != analysis.offers.columns.label:
        return {}
    is_added = ~np.isin(np.arange(len(analysis.offers)), rows)
    brought = {row: label for row, label in analysis.decisions.items() if is_added[row]}
    kept = _at_new_rows(previous.decisions, rows)
    return {"categories": previous.categories.carried(rows, len(analysis.offers)), "decisions": brought | kept}


def _with_edits_of(previous: Analysis, analysis: Analysis, rows: np.ndarray) -> tuple[Partition, list[str]]:
    """The new partition with the old edits that still apply, and a notice of any others."""
    old, new = previous.partition, analysis.partition
    if not old.edits:
        return new, []
    if previous.offers.table is analysis.offers.table and old.rule.equals(new.rule):
        return old, []

    def in_new_rows(subclusters: np.ndarray) -> np.ndarray:
        moved = np.full(len(analysis.offers), UNPLACED)
        moved[rows[rows >= 0]] = subclusters[rows >= 0]
        return moved

    carrier = Carrier(new, analysis.fitted_subclusters, analysis.evidence, analysis.corpus.order)
    carrier.carry(old.with_rows(rows), map(in_new_rows, old.replay(previous.fitted_subclusters, previous.evidence)))
    notice = f"These edits could not be kept, because no new cluster matches theirs: {'; '.join(carrier.lost)}."
    return carrier.partition, [notice] if carrier.lost else []
