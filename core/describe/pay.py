"""What the offers pay for a full-time year: medians and quartiles, one currency at a time."""

from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from ..analysis import Analysis
from ..cache import derived
from ..errors import OffermapError
from ..offers import with_results
from ..offers.pay import stated_pay
from .grouping import NO_GROUP, group_by

NO_CURRENCY = ""
QUARTILES = {"lower_quartile": 0.25, "median": 0.5, "upper_quartile": 0.75}
FIRST_OFFERS = 200  # they mostly settle whether a file has pay, which the menus must know before the map is drawn
FEWEST_JOBS = 5  # with fewer that state their pay, a group's median is an anecdote


@derived("offers")
def _stated(analysis: Analysis) -> pd.DataFrame:
    return stated_pay(analysis.offers)


@derived("offers", "pay_rule")
def offer_pay(analysis: Analysis) -> pd.DataFrame:
    """`pay_min`, `pay_max`, `pay_period`, `pay_currency` and `pay_yearly`, by row."""
    return analysis.pay_rule.yearly(_stated(analysis))


def pay_table(analysis: Analysis) -> pd.DataFrame:
    """Every input row and column, then its pay."""
    return with_results(analysis.offers.table, offer_pay(analysis))


@derived("offers", "pay_rule")
def has_pay(analysis: Analysis) -> bool:
    """Whether any offer of the file has a year's pay."""
    first = analysis.offers.take_roles(np.arange(min(len(analysis.offers), FIRST_OFFERS)))
    if analysis.pay_rule.yearly(stated_pay(first))["pay_yearly"].notna().any():
        return True
    return bool(offer_pay(analysis)["pay_yearly"].notna().any())


@derived("offers", "pay_rule", "weights")
def currencies(analysis: Analysis) -> pd.Series:
    """How much of the scope has a year's pay in each currency, the commonest first. NO_CURRENCY is one of them."""
    pay = offer_pay(analysis)
    counted = pay["pay_yearly"].notna().to_numpy() & (analysis.weights > 0)
    sizes = pd.Series(analysis.weights[counted]).groupby(pay["pay_currency"][counted].fillna(NO_CURRENCY).to_numpy())
    return sizes.sum().sort_values(ascending=False, kind="stable")


@derived("offers", "pay_rule", "weights")
def yearly_pay(analysis: Analysis, currency: str | None = None) -> np.ndarray:
    """Each row's pay for a year, in that currency or else the commonest; NaN for a row in any other."""
    pay, found = offer_pay(analysis), currencies(analysis)
    if currency is None:
        currency = found.index[0] if len(found) else NO_CURRENCY
    elif currency not in found:
        raise OffermapError(f"No pay is in “{currency}”. The currencies are: {', '.join(found.index) or 'none'}.")
    return pay["pay_yearly"].where(pay["pay_currency"].fillna(NO_CURRENCY) == currency).to_numpy()


def pay_by_group(analysis: Analysis, by: str | None = "cluster", currency: str | None = None) -> pd.DataFrame:
    """Each group's `size`, how much of it is `stating` pay, and the quartiles of that pay; for None, those of all.

    Sizes are in the analysis's unit, and a job's pay is that of its earliest row.
    """
    pay, weights = yearly_pay(analysis, currency), analysis.weights
    grouping = group_by(analysis, by) if by else None
    codes, names = (grouping.codes, grouping.names) if grouping else (np.zeros(len(pay), int), ("All",))
    grouped = codes != NO_GROUP
    stating = _lowest_paid_first(analysis)
    stating = stating[(grouped & ~np.isnan(pay) & (weights > 0))[stating]]
    table = pd.DataFrame(
        {
            "size": np.bincount(codes[grouped], weights[grouped], len(names)).astype(int),
            "stating": np.bincount(codes[stating], weights[stating], len(names)).astype(int),
        },
        pd.Index(names, name=by),
    )
    order = stating[np.argsort(codes[stating], kind="stable")]
    for name, share in QUARTILES.items():
        table[name] = _quantiles(pay[order], weights[order], table["stating"].to_numpy(), share)
    return table[table["size"] > 0]


def set_pay_rule(analysis: Analysis, **changes: Any) -> Analysis:
    """Change the `hours` or the `days` of a full-time week, or the `weeks` of a year."""
    rule = replace(analysis.pay_rule, **changes)
    return analysis if rule == analysis.pay_rule else replace(analysis, pay_rule=rule)


@derived("offers", "pay_rule")
def _lowest_paid_first(analysis: Analysis) -> np.ndarray:
    return np.argsort(offer_pay(analysis)["pay_yearly"].to_numpy())


def _quantiles(values: np.ndarray, weights: np.ndarray, totals: np.ndarray, share: float) -> np.ndarray:
    """As pandas would give with each value repeated by its weight. The values are sorted within consecutive groups."""
    quantiles, filled = np.full(len(totals), np.nan), totals > 0
    ranks = (np.cumsum(totals) - totals + share * (totals - 1))[filled]
    below, above = (
        values[np.searchsorted(np.cumsum(weights), rank, "right")] for rank in (np.floor(ranks), np.ceil(ranks))
    )
    quantiles[filled] = below + (above - below) * (ranks % 1)
    return quantiles
