"""What a reviewer decides about offers' labels. Each decision returns a new analysis."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from ..analysis import Analysis
from ..categories import NO_LABEL, respelt
from ..errors import OffermapError


def decide(analysis: Analysis, row: int, label: str) -> Analysis:
    """Settle one row's label: the suggestion to accept it, the given label to reject it, or any other."""
    analysis.check_rows([row])
    return _settled(analysis, [int(row)], [label])


def take_back(analysis: Analysis, row: int) -> Analysis:
    """Forget the decision on one row."""
    return _without(analysis, {row})


def decide_jobs(analysis: Analysis, rows: Sequence[int], labels: str | Sequence[str]) -> Analysis:
    """Settle the labels of some offers and of all their reposts.

    Args:
        analysis: The analysis to change.
        rows: Any one row of each job.
        labels: One label for them all, or one for each row.
    """
    labels = [labels] * len(rows) if isinstance(labels, str) else list(labels)
    if len(labels) != len(rows):
        raise OffermapError(f"There are {len(rows):,} rows and {len(labels):,} labels. Give one label for each row.")
    covered, jobs = with_reposts(analysis, rows), analysis.jobs
    label_of_job = dict(zip(jobs[list(rows)].tolist(), labels, strict=True))
    return _settled(analysis, covered.tolist(), [label_of_job[job] for job in jobs[covered].tolist()])


def take_back_jobs(analysis: Analysis, rows: Sequence[int]) -> Analysis:
    """Forget the decisions on some offers and on all their reposts."""
    return _without(analysis, set(with_reposts(analysis, rows).tolist()))


def with_reposts(analysis: Analysis, rows: Sequence[int]) -> np.ndarray:
    """Every row of these rows' jobs."""
    analysis.check_rows(rows)
    return np.flatnonzero(analysis.same_jobs(rows))


def _settled(analysis: Analysis, rows: list[int], labels: list[str]) -> Analysis:
    known = [*analysis.unreviewed_labels.categories, *analysis.labels.categories]
    spelt = respelt(labels, known)
    if NO_LABEL in spelt:
        raise OffermapError("A label cannot be blank. Choose one, or type a new one.")
    if not rows:
        return analysis
    earlier = _without(analysis, set(rows)).decisions  # so that the latest decisions come last
    return replace(analysis, decisions=earlier | dict(zip(rows, spelt, strict=True)))


def _without(analysis: Analysis, rows: set[int]) -> Analysis:
    if rows.isdisjoint(analysis.decisions):
        return analysis
    return replace(analysis, decisions={row: label for row, label in analysis.decisions.items() if row not in rows})
