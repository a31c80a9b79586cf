"""Any column as a grouping that suits its type, and the columns that say most about the clusters."""

from dataclasses import replace
from itertools import pairwise

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from ..analysis import Analysis
from ..cache import derived
from ..clusters.agreement import contingency
from ..offers.columns import TEXT_ROLES
from ..offers.content import SAMPLE_ROWS, Content
from ..offers.dates import read_dates, read_numbers
from .grouping import NO_GROUP, Grouping, group_by
from .neighbours import placed_rows

BANDS = 8  # of a column of numbers, at most
MAX_PERIODS = 36  # beyond it, months give way to quarters, and quarters to years
MAX_VALUES = 60  # a column with more values than this is a list of names or references, and tells little in a chart
MIN_FILLED = 0.3  # an emptier column describes too few of the offers
CODE_DISCOUNT = 0.5  # codes and prose are harder to read in a chart than short names
UNTELLING, LAST = -1, -2  # under any association: a column that says little, then the texts and the id


def group_by_column(analysis: Analysis, column: str) -> Grouping:
    """Group the offers in scope by period for dates, by band for numbers, and otherwise by value."""
    ordered = _ordered(analysis, column)
    if ordered is None:
        return group_by(analysis, f"column:{column}")
    return replace(ordered, codes=np.where(analysis.in_scope, ordered.codes, NO_GROUP))


def shares_within(grouping: Grouping, inside: np.ndarray, weights: np.ndarray) -> pd.DataFrame:
    """Each group's `name`, its `size` and `share` among the offers `inside`, and its `overall_share` among all.

    The index is the group's code. Unless the groups have an order, the commonest come first and the absent go.
    """
    sizes, overall = (grouping.sizes(some).to_numpy() for some in (weights * inside, weights))
    shares = {"share": sizes / max(weights @ inside, 1), "overall_share": overall / max(weights.sum(), 1)}
    table = pd.DataFrame({"name": grouping.names, "size": sizes, **shares})
    return table if grouping.ordered else table[sizes > 0].sort_values("size", ascending=False, kind="stable")


@derived("offers", "corpus", "clusters")
def telling_columns(analysis: Analysis) -> list[str]:
    """All the columns, those whose values differ most between the clusters first, and texts and references last."""
    rows, roles = placed_rows(analysis)[:SAMPLE_ROWS], analysis.offers.columns
    sample, last = analysis.offers.take(rows), {name for role in (*TEXT_ROLES, "id") for name in roles.of(role)}

    def strength(column: str) -> float:
        if column in last:
            return LAST
        cells = sample.text(column)
        content = Content(cells)
        if column == roles.label or content.filled < MIN_FILLED or not 1 < content.distinct <= MAX_VALUES:
            return UNTELLING
        table = contingency(analysis.clusters[rows], cells.to_numpy())[0]
        return _association(table) * (1 if content.is_short_text else CODE_DISCOUNT)

    return sorted(analysis.offers.table.columns, key=lambda column: -strength(column))


def _association(table: np.ndarray) -> float:
    """Cramér's V squared, less what chance gives a table of this size."""
    expected = np.outer(table.sum(axis=1), table.sum(axis=0)) / table.sum()
    excess = ((table - expected) ** 2 / expected).sum() - (table.shape[0] - 1) * (table.shape[1] - 1)
    return max(excess, 0) / table.sum() / max(min(table.shape) - 1, 1)


@derived("offers", "corpus")
def _ordered(analysis: Analysis, column: str) -> Grouping | None:
    offers = analysis.offers
    cells = offers.text(column)
    content = Content(cells.take(analysis.corpus.order[:SAMPLE_ROWS]))
    if column == offers.columns.date or content.is_date:
        return _by_period(column, offers.dates if column == offers.columns.date else read_dates(cells))
    is_code = column in offers.columns.of("id") or content.share(r"^0\d") > 0
    return _by_band(column, cells) if content.is_number and not is_code else None


def _by_period(column: str, dates: np.ndarray) -> Grouping | None:
    days = pd.DatetimeIndex(dates)
    if days.isna().all():
        return None
    for frequency in "MQY":
        periods = pd.period_range(days.min(), days.max(), freq=frequency)
        if len(periods) <= MAX_PERIODS:
            break
    return Grouping(column, periods.get_indexer(days.to_period(frequency)), tuple(map(str, periods)), ordered=True)


def _by_band(column: str, cells: pa.ChunkedArray) -> Grouping | None:
    """Bands with round bounds that hold about as many offers each, since pay and counts are far from even."""
    plain = pc.replace_substring_regex(cells, r",(\d{3})\b", r"\1")
    numbers = read_numbers(pc.replace_substring(plain, ",", "."), r"^\s*\+?(?P<number>-?\d+(?:\.\d+)?)\s*$")
    known = numbers[~np.isnan(numbers)]
    if not len(known):
        return None
    bounds = np.unique(known)
    names = [_spelt(value) for value in bounds[: BANDS + 1]]
    if len(bounds) > BANDS:
        quantiles = np.quantile(known, np.arange(1, BANDS) / BANDS, method="higher")
        is_narrow = np.ptp(quantiles) < abs(quantiles[-1]) / 2  # years, say, which rounding would run together
        cuts = np.unique(quantiles if is_narrow else [float(f"{value:.2g}") for value in quantiles])
        bounds, spelt = np.append(-np.inf, cuts), [_spelt(cut) for cut in cuts]
        middle = [f"{low} to {high}" for low, high in pairwise(spelt)]
        names = [f"under {spelt[0]}", *middle, f"{spelt[-1]} or more"]
    codes = np.where(np.isnan(numbers), NO_GROUP, np.searchsorted(bounds, numbers, "right") - 1)
    return Grouping(column, codes, tuple(names), ordered=True)


def _spelt(number: float) -> str:
    """With commas from five digits on, so that a year has none."""
    return f"{number:,.12g}" if abs(number) >= 10_000 else f"{number:.12g}"
