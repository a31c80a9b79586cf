"""How the offers change over time, and which changes are more than chance."""

import numpy as np
import pandas as pd

from ..analysis import Analysis
from ..cache import derived
from ..scope import day_in_words
from .grouping import group_by
from .kinds import SKILL, kinds_of
from .periods import calendar
from .significance import LEVEL, holm, trend_test, two_sided

RISING, FALLING, NO_TREND = "rising", "falling", "no clear trend"
MIN_JOBS = 10  # a rarer kind is not tested: it could hardly pass, and would make the correction harsher for the others
MIN_TOTAL = 10  # in a thinner period, one job moves a share by over ten points
STRAY_SHARE = 0.1  # of all: a lone early period is left out only if so little goes with it
LEAST_SIDE = 1 / 3  # of the jobs, before and since the day that parts them, so that both shares are sure
CHANGE_COLUMNS = (
    *("name", "trend", "since", "jobs_before", "all_before", "share_before"),
    *("jobs_since", "all_since", "share_since", "p_value", "due_to"),
)


@derived()
def trend_table(analysis: Analysis, every: str = "month", of: str = "cluster") -> pd.DataFrame:
    """One row for each period of a continuous calendar and each cluster, skill or other group.

    The columns are `period`, its `start`, the group's `number` if it has one and its `name`, its `count` in the scope's
    unit, the period's `total`, their ratio `share` (missing in an empty period) and whether the period is `incomplete`.
    """
    periods, kinds = calendar(analysis, every), kinds_of(analysis, of)
    by_period = group_by(analysis, every).membership(analysis.weights * kinds.counted)
    period, kind = np.indices((len(periods.names), len(kinds.names))).reshape(2, -1)
    table = pd.DataFrame(
        {
            "period": pd.Index(periods.names)[period],
            "start": periods.starts[period],
            **({"number": np.array(kinds.numbers)[kind]} if kinds.numbers else {}),
            "name": pd.Index(kinds.names, dtype="str")[kind],
            "count": (by_period @ kinds.marks).toarray().ravel(),
            "total": by_period.sum(axis=1)[period],
        }
    )
    return table.assign(share=table["count"] / table["total"], incomplete=periods.incomplete[period])


def trends(analysis: Analysis, every: str = "month", of: str = "cluster") -> pd.DataFrame:
    """`trend_table` as it is exported: the groups' columns are named after `of`, and each group has its `trend`."""
    table = trend_table(analysis, every, of)
    verdicts = table["name"].map(changes(analysis, of).set_index("name")["trend"]).fillna(NO_TREND)
    table = table.filter(["period", "number", "name", "count", "share", "total", "incomplete"])
    group = of if of not in (*table.columns, "trend") else "group"
    names = {"number": group, "name": f"{group}_name"} if "number" in table else {"name": group}
    return table.rename(columns=names).assign(trend=verdicts, unit=analysis.scope.unit)


def readable(table: pd.DataFrame) -> pd.DataFrame:
    """Rows of `trend_table` as they are drawn: a thin period has no share, and those at either end are left out.

    So is a lone period long before the others, such as a few old offers that stayed open: it would squeeze the lines.
    """
    is_full = table["total"] >= MIN_TOTAL
    if table["period"][is_full].nunique() < 2:
        return table
    totals = table.groupby("start")["total"].first()
    is_stray = (totals.shift(-1) < MIN_TOTAL) & (totals.cumsum() < STRAY_SHARE * totals.sum())
    drawn = totals.index[(totals >= MIN_TOTAL) & ~is_stray]
    between = table["start"].between(drawn.min(), drawn.max())
    return table.assign(share=table["share"].where(is_full))[between]


def changes(analysis: Analysis, of: str = "cluster") -> pd.DataFrame:
    """Each cluster, skill or other group with its `trend`, the surest first. It is empty if the dates allow no test.

    It counts jobs, whatever the unit. The day `since` cuts them about in half: `jobs_before` of `all_before` gives
    `share_before`, and likewise `_since`. `p_value` is corrected for the number of groups tested. Where a share
    moves mostly because of one employer there is no trend, and `due_to` names the employer.
    """
    return _skill_changes(analysis) if of == SKILL else _group_changes(analysis, of)


@derived("offers", "corpus", "own_skills", "scope")
def _skill_changes(analysis: Analysis) -> pd.DataFrame:
    """The slowest, and no edit of the clusters or the labels alters them."""
    return _changes(analysis, SKILL)


@derived()
def _group_changes(analysis: Analysis, of: str) -> pd.DataFrame:
    return _changes(analysis, of)


def _changes(analysis: Analysis, of: str) -> pd.DataFrame:
    dates = analysis.offers.dates
    rows = np.flatnonzero(analysis.weights_in("jobs") * ~np.isnat(dates))
    if len(rows):
        kinds = kinds_of(analysis, of)
        rows = rows[kinds.counted[rows]]
    if not len(rows) or dates[rows].min() == dates[rows].max():
        return pd.DataFrame(columns=list(CHANGE_COLUMNS))

    marks, dates = kinds.marks[rows], dates[rows]
    since = _halfway_day(dates)
    table = pd.DataFrame({"name": pd.Index(kinds.names, dtype="str"), "since": since, "p_value": np.nan})
    for half, is_in in (("before", dates < since), ("since", dates >= since)):
        table[f"jobs_{half}"], table[f"all_{half}"] = is_in.astype(np.int64) @ marks, is_in.sum()
        table[f"share_{half}"] = table[f"jobs_{half}"] / table[f"all_{half}"]

    jobs = table["jobs_before"] + table["jobs_since"]
    tested, deviates = np.flatnonzero(jobs >= MIN_JOBS), np.zeros(len(table))
    employers = analysis.offers.employers
    test = trend_test(marks[:, tested], dates, employers.codes[rows].astype(np.int64))
    deviates[tested] = test.robust
    table.loc[tested, "p_value"] = holm(two_sided(test.robust))
    is_burst = (holm(two_sided(test.deviates)) < LEVEL) & (table["p_value"].to_numpy()[tested] >= LEVEL)
    is_burst &= test.employers >= 0
    table["due_to"] = pd.Series(employers.categories[test.employers[is_burst]], tested[is_burst], dtype="str")
    # The counts that are shown must bear the verdict out.
    is_sure = (table["p_value"] < LEVEL) & (deviates * (table["share_since"] - table["share_before"]) > 0)
    table["trend"] = np.select([~is_sure, deviates > 0], [NO_TREND, RISING], FALLING)

    table = table.assign(strength=np.abs(deviates), is_sure=is_sure, is_burst=table["due_to"].notna())[jobs > 0]
    table = table.sort_values(["is_sure", "is_burst", "strength", "name"], ascending=[False, False, False, True])
    return table[list(CHANGE_COLUMNS)].reset_index(drop=True)


def moving(analysis: Analysis, of: str = "cluster") -> pd.DataFrame:
    """The rows of `changes` that are rising or falling."""
    found = changes(analysis, of)
    return found[found["trend"] != NO_TREND]


def change_sentence(change: pd.Series) -> str:
    """A row of `changes` in words, with its counts."""
    return (
        f"“{change['name']}” is {change.trend}: from {change.share_before:.0%} of jobs before "
        f"{day_in_words(change.since)} ({change.jobs_before:,} of {change.all_before:,}) to "
        f"{change.share_since:.0%} since ({change.jobs_since:,} of {change.all_since:,})."
    )


def undated_notices(analysis: Analysis) -> list[str]:
    """Say how much a trend leaves out for want of a date, if anything."""
    undated = analysis.weights[np.isnat(analysis.offers.dates)].sum()
    return [f"Left out for want of a date: {analysis.scope.counted(undated)}."] if undated else []


def _halfway_day(dates: np.ndarray) -> np.datetime64:
    """The first of a month that leaves a third of the jobs or more on each side, or else the day nearest the middle."""
    days, ordered = np.unique(dates)[1:], np.sort(dates)
    months = np.unique(days.astype("datetime64[M]")).astype("datetime64[D]")
    for candidates in (months, days):
        imbalance = np.abs(np.searchsorted(ordered, candidates) / len(dates) - 1 / 2)
        if imbalance.min() <= 1 / 2 - LEAST_SIDE:
            break
    return candidates[imbalance.argmin()]
