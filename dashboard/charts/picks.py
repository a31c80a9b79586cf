"""From a click or a box on a map to the offers behind it."""

from collections.abc import Sequence

import numpy as np

from offermap.core.analysis import Analysis
from offermap.core.describe.grouping import group_by
from offermap.dashboard.charts.figures import shown_rows


def picked_rows(analysis: Analysis, pick: str) -> tuple[np.ndarray, str]:
    """The offers behind a mark, and how to say which they are."""
    kind, number, *by = pick.split(" ", 2)
    rows, index = shown_rows(analysis), int(number)
    if kind == "offer":
        return np.array([index]), "clicked"
    if kind == "term":
        counts = analysis.corpus.counts
        uses = (counts.title[:, [index]] + counts.body[:, [index]]).toarray()[:, 0]
        return rows[uses[rows] > 0], f"with the term “{analysis.corpus.vocabulary.terms[index]}”"
    grouping = group_by(analysis, by[0])
    return rows[grouping.codes[rows] == index], f"in “{grouping.names[index]}”"


def picked_cluster(analysis: Analysis, pick: str) -> int | None:
    """The cluster whose name the mark is, if it is one."""
    _, number, *by = pick.split(" ", 2)
    return list(analysis.names)[int(number)] if by == ["cluster"] else None


def brushed_rows(analysis: Analysis, positions: np.ndarray, brush: dict[str, Sequence[float]]) -> np.ndarray:
    """Every offer inside the box, drawn or not."""
    rows, (low, high) = shown_rows(analysis), np.sort([brush["x"], brush["y"]]).T
    return rows[((low <= positions[rows]) & (positions[rows] <= high)).all(axis=1)]
