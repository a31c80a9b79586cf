"""Which offers the figures are about, and what they count. Changing it never changes the clusters."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date

import numpy as np
import pandas as pd

from .counting import NONE, id_codes
from .errors import OffermapError
from .offers import Offers
from .offers.columns import find_name
from .phrasing import counted
from .settings import Filter

UNITS = ("jobs", "rows", "positions")
Day = str | date | None


@dataclass(frozen=True)
class Scope:
    """The unit of every figure, and the part of the file that they are about."""

    unit: str = "jobs"
    filters: tuple[Filter, ...] = ()
    period: tuple[str | None, str | None] = (None, None)  # the first and last days, as 2026-01-31; None leaves it open

    def __post_init__(self) -> None:
        if self.unit not in UNITS:
            raise OffermapError(f"Offers cannot be counted in “{self.unit}”. Choose among: {', '.join(UNITS)}.")
        object.__setattr__(self, "filters", tuple(self.filters))
        object.__setattr__(self, "period", _period(self.period))

    @property
    def is_whole(self) -> bool:
        """Whether it leaves no offer out."""
        return not self.filters and not any(self.period)

    def counted(self, amount: float) -> str:
        """A figure with its unit, as in "1 job" and "1,200 positions"."""
        return counted(round(amount), self.unit.removesuffix("s"))

    def conditions(self) -> list[str]:
        """What narrows it, in words: "Agency is Parks or Water", "from 1 Jan 2026"."""
        told = [f"{kept.column} is {' or '.join(value or 'blank' for value in kept.values)}" for kept in self.filters]
        first, last = (day and day_in_words(day) for day in self.period)
        if first and last:
            told.append(f"from {first} to {last}")
        elif first or last:
            told.append(f"since {first}" if first else f"up to {last}")
        return told

    def suited_to(self, offers: Offers) -> "Scope":
        """The scope, less what these offers have no column for."""
        return replace(
            self,
            unit="jobs" if self.unit == "positions" and not offers.columns.positions else self.unit,
            filters=tuple(kept for kept in self.filters if find_name(kept.column, list(offers.table.columns))),
            period=self.period if offers.columns.date else (None, None),
        )


def day_in_words(day: str | np.datetime64) -> str:
    """As in "5 Jan 2026"."""
    return pd.Timestamp(day).strftime("%d %b %Y").removeprefix("0")


def rows_in_scope(offers: Offers, included: np.ndarray, scope: Scope) -> np.ndarray:
    """Whether each row passes the scope, and is `included` by the filters that the clusters were fitted under."""
    inside = included & offers.passing(scope.filters)
    first, last = scope.period
    if first:
        inside = inside & (offers.dates >= np.datetime64(first))
    if last:
        inside = inside & (offers.dates <= np.datetime64(last))
    return inside


def row_weights(offers: Offers, included: np.ndarray, scope: Scope, jobs: np.ndarray, order: np.ndarray) -> np.ndarray:
    """What each row counts for in jobs or positions, before the scope's period and place are applied.

    A job counts at its earliest row (in `order`) among those that pass the filters. Filters on the place are left out
    of that choice, as the period is: a job has one date and one place, so that months and towns add up to the whole.
    """
    own_columns = (*offers.columns.of("place"), *offers.columns.of("date"))
    eligible = included & offers.passing(kept for kept in scope.filters if kept.column not in own_columns)
    amounts, counted_once = np.ones(len(offers), np.int64), jobs
    if scope.unit == "positions":
        ids = id_codes(offers)
        amounts = np.nan_to_num(offers.positions, nan=1).astype(np.int64)
        counted_once = np.where(ids == NONE, jobs, len(offers) + ids)
        has_id = np.bincount(jobs, eligible & (ids != NONE)) > 0
        eligible = eligible & ((ids != NONE) | ~has_id[jobs])
    rows = order[eligible[order]]
    earliest = rows[np.unique(counted_once[rows], return_index=True)[1]]
    weights = np.zeros(len(offers), np.int64)
    weights[earliest] = amounts[earliest]
    return weights


def _period(days: Sequence[Day]) -> tuple[str | None, str | None]:
    """The two ends as days. An end given as a year, a quarter or a month takes in all of it."""
    try:
        first, last = (pd.Period(str(day)[:10]) if day else None for day in days)
        start, end = first and str(first.start_time.date()), last and str(last.end_time.date())
    except (ValueError, AttributeError) as error:
        raise OffermapError("A period is a first and a last day, written as 2026-01-31, 2026-01 or 2026.") from error
    if start and end and start > end:
        raise OffermapError("The period ends before it starts. Swap its two days.")
    return start, end
