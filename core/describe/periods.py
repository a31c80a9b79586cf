"""A continuous calendar of weeks, months or quarters."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from ..analysis import Analysis
from ..cache import derived
from ..errors import OffermapError

# Each kind of period's frequency in pandas, and how its first day names it. A week starts on a Monday.
PERIODS = {"week": ("W-SUN", "%Y-%m-%d"), "month": ("M", "%Y-%m"), "quarter": ("Q", "%Y-Q%q")}
MOST_DAYS_BY_WEEK, MOST_DAYS_BY_MONTH = 150, 1100  # beyond them, a line has too many points to read
MOST_OFFERS = (0.05, 0.95)  # between these quantiles, since a file often holds a few very old offers


@dataclass(frozen=True, eq=False)
class Calendar:
    """Every period from the first offer in scope to the last, those with no offer included."""

    codes: np.ndarray  # (offers,) each one's period; -1 where it has no date or is outside the scope
    names: tuple[str, ...]
    starts: np.ndarray  # (periods,) first days
    incomplete: np.ndarray  # (periods,) whether the file, or the chosen period, covers only part of it


@derived("offers", "in_scope", "scope")
def calendar(analysis: Analysis, every: str) -> Calendar:
    """The offers in scope by "week", "month" or "quarter"."""
    if every not in PERIODS:
        raise OffermapError(f"Offers cannot be counted by “{every}”. Choose among: {', '.join(PERIODS)}.")
    dates = analysis.offers.dates
    dated = analysis.in_scope & ~np.isnat(dates)
    if not dated.any():
        column = analysis.offers.columns.date
        cause = f"No offer has a date that can be read in “{column}”" if column else "No column gives the offers' dates"
        raise OffermapError(f"{cause}, so they cannot be counted over time. Choose the date column.")

    frequency, spelling = PERIODS[every]
    periods = pd.period_range(dates[dated].min(), dates[dated].max(), freq=frequency)
    starts, ends = (days.to_numpy().astype("datetime64[D]") for days in (periods.start_time, periods.end_time))
    codes = np.where(dated, np.searchsorted(starts, dates, side="right") - 1, -1)
    names = periods.asfreq("D", "start").strftime(spelling)

    first, last = _days_covered(analysis)
    misses_a_weekday = (np.busday_count(starts, first) > 0) | (np.busday_count(last + 1, ends + 1) > 0)
    return Calendar(codes, tuple(names), starts, misses_a_weekday)


def natural_period(analysis: Analysis) -> str:
    """The kind of period that suits the span in which most of the offers lie."""
    dates = analysis.offers.dates[analysis.in_scope & ~np.isnat(analysis.offers.dates)]
    days = np.ptp(np.quantile(dates.astype(np.int64), MOST_OFFERS)) if len(dates) else 0
    if days < MOST_DAYS_BY_WEEK and not names_months_only(dates):
        return "week"
    return "month" if days < MOST_DAYS_BY_MONTH else "quarter"


def spans_several_days(analysis: Analysis) -> bool:
    """Whether the file has dates, and not only the day of its export."""
    dates = analysis.offers.dates
    known = dates[~np.isnat(dates)]
    return bool(len(known) and known.min() < known.max())


def names_months_only(dates: np.ndarray) -> bool:
    """Whether the file gives months, which are read as their first days."""
    known = dates[~np.isnat(dates)]
    return bool((known == known.astype("datetime64[M]")).all())


def _days_covered(analysis: Analysis) -> tuple[np.datetime64, np.datetime64]:
    dates = analysis.offers.dates
    first, last = np.nanmin(dates), np.nanmax(dates)
    if names_months_only(dates):
        last = (last.astype("datetime64[M]") + 1).astype("datetime64[D]") - 1
    start, end = analysis.scope.period
    return max(first, np.datetime64(start or first)), min(last, np.datetime64(end or last))
