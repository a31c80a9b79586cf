"""How groups of offers differ: employers or places across the clusters, and any two groups side by side."""

import numpy as np
import pandas as pd

from ..analysis import Analysis
from ..cache import derived
from ..errors import OffermapError
from .grouping import NO_GROUP, Grouping, group_by
from .kinds import Kinds, kinds_of
from .significance import LEVEL, holm, two_sided
from .specificity import normal_deviates

MORE, FEWER, ALIKE = "more", "fewer", "no clear difference"
MIN_JOBS = 5  # a rarer kind is not tested


def largest_groups(analysis: Analysis, by: str) -> pd.Series:
    """The sizes of the groups that have any, in the scope's unit: the largest first, unless they have an order."""
    grouping = group_by(analysis, by)
    sizes = grouping.sizes(analysis.weights)
    sizes = sizes[sizes > 0]
    return sizes if grouping.ordered else sizes.sort_values(ascending=False, kind="stable")


@derived()
def mix(analysis: Analysis, by: str, of: str = "cluster", groups: int = 20) -> pd.DataFrame:
    """What each of the largest groups of `by` hires: a row for each `group` and each kind's `name`.

    `count` and `total` are in the scope's unit, and `share` is their ratio. `verdict` sets a group against the rest.
    """
    grouping, kinds = group_by(analysis, by), kinds_of(analysis, of)
    sizes = largest_groups(analysis, by)
    shown = pd.Index(grouping.names).get_indexer(sizes.index[sizes.index.isin(sizes.nlargest(groups).index)])
    counts, totals = _counts_and_totals(grouping, kinds, analysis.weights, shown)

    is_job = analysis.weights_in("jobs") * kinds.counted * (grouping.codes != NO_GROUP)
    jobs, group_jobs = _counts_and_totals(grouping, kinds, is_job, shown)
    verdicts, _ = compare_counts(jobs, group_jobs[:, None], is_job @ kinds.marks, is_job.sum())
    group, kind = np.indices(counts.shape).reshape(2, -1)
    table = pd.DataFrame(
        {
            "group": pd.Index(grouping.names, dtype="str")[shown[group]],
            "name": pd.Index(kinds.names, dtype="str")[kind],
            "count": counts.ravel(),
            "total": totals[group],
        }
    )
    return table.assign(share=table["count"] / table["total"], verdict=verdicts.ravel())


@derived()
def side_by_side(
    analysis: Analysis, by: str, first: str, second: str | None = None, of: str = "cluster"
) -> pd.DataFrame:
    """Two groups of `by`, or one and all the others, in each cluster or skill; the surest differences first.

    Each side has a `count`, a `total` and a `share`, as in `share_first`. `verdict` says whether the first has more.
    """
    pair, kinds = two_sides(analysis, by, first, second), kinds_of(analysis, of)
    counts, totals = _counts_and_totals(pair, kinds, analysis.weights, np.arange(2))
    jobs, side_jobs = _counts_and_totals(pair, kinds, analysis.weights_in("jobs"), np.arange(2))
    verdicts, deviates = compare_counts(jobs[0], side_jobs[0], jobs.sum(axis=0), side_jobs.sum())

    table = pd.DataFrame({"name": pd.Index(kinds.names, dtype="str")})
    for place, side in enumerate(("first", "second")):
        table[f"count_{side}"], table[f"total_{side}"] = counts[place], totals[place]
        table[f"share_{side}"] = table[f"count_{side}"] / table[f"total_{side}"]
    table["verdict"] = verdicts
    order = np.lexsort((-counts.sum(axis=0), -np.abs(deviates)))
    return table.iloc[order[counts.sum(axis=0)[order] > 0]].reset_index(drop=True)


def two_sides(analysis: Analysis, by: str, first: str, second: str | None) -> Grouping:
    """The two groups alone. With no `second`, it is all the other groups together."""
    grouping = group_by(analysis, by)
    for name in (first, second):
        if name is not None and name not in grouping.names:
            raise OffermapError(f"No offer has “{name}” as its {by}. Check its spelling.")
    if first == second:
        raise OffermapError("Choose two different groups to compare.")
    is_first = grouping.codes == grouping.names.index(first)
    is_second = grouping.codes != NO_GROUP if second is None else grouping.codes == grouping.names.index(second)
    return Grouping(by, np.select([is_first, is_second], [0, 1], NO_GROUP), (first, second or "All others"))


def _counts_and_totals(
    grouping: Grouping, kinds: Kinds, weights: np.ndarray, groups: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """The (groups, kinds) sums of the weights, and each group's total."""
    membership = grouping.membership(weights * kinds.counted)[groups]
    return (membership @ kinds.marks).toarray(), membership.sum(axis=1)


def compare_counts(
    jobs: np.ndarray, of_group: np.ndarray, of_kind: np.ndarray, of_all: int
) -> tuple[np.ndarray, np.ndarray]:
    """Each cell's verdict by Fisher's exact test, corrected for the number of cells; then its normal deviate.

    A cell has so many `jobs`, its group and its kind so many in all, and the whole table `of_all`.
    """
    cells = np.broadcast_arrays(jobs, of_group, of_kind, of_all)
    tested = np.broadcast_to(of_kind, jobs.shape) >= MIN_JOBS
    deviates, p_values = np.zeros(jobs.shape), np.ones(jobs.shape)
    deviates[tested] = normal_deviates(*(values[tested] for values in cells))
    p_values[tested] = holm(two_sided(deviates[tested]))
    return np.select([p_values >= LEVEL, deviates > 0], [ALIKE, MORE], FEWER), deviates
