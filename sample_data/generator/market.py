"""An offer's date, pay and number of positions, with trends planted in the dates."""

import math
from datetime import date, timedelta

from grammar import Dice, Table, read_wording

FIRST_DAY, LAST_DAY = date(2025, 4, 1), date(2026, 6, 17)  # the last month is incomplete, as in most exports
RISING_TOOL, TOOL_GROWTH = "Power BI", 4
PAY_SPREAD = 0.12  # the standard deviation of the logarithm of pay, within one role and level
HOURS_IN_YEAR = {"en": 1950, "fr": 1820}


def posting_day(draw: float, category: Table, tools: list[str]) -> date:
    """The day for a draw from 0 to 1. Over the whole calendar, the rate of offers is multiplied by e ** growth."""
    growth = category.get("growth", 0) + (TOOL_GROWTH if RISING_TOOL in tools else 0)
    elapsed = math.log1p(draw * math.expm1(growth)) / growth if growth else draw
    return FIRST_DAY + timedelta(round(elapsed * (LAST_DAY - FIRST_DAY).days))


def stated_pay(category: Table, role: str, title: str, city: str, language: str, dice: Dice) -> str:
    """The pay in one of the usual spellings of a job board in that language, or none."""
    wording = read_wording("pay")
    factors = [factor for cue, factor in wording["factors"].items() if cue in f"{role} {title} {city}".lower()]
    yearly = category["pay"] * math.prod(factors) * dice.lognormvariate(0, PAY_SPREAD)
    yearly = max(yearly, wording["lowest"])
    amounts = {
        "low": f"{round(yearly * 0.92, -3):,.0f}",
        "high": f"{round(yearly * 1.08, -3):,.0f}",
        "low_k": round(yearly * 0.92 / 1000),
        "high_k": round(yearly * 1.08 / 1000),
        "year": f"{round(yearly, -2):,.0f}",
        "month": f"{round(yearly / 12, -1):.0f}",
        "thirteenth": f"{round(yearly / 13, -1):.0f}",
        "hour": f"{round(yearly / HOURS_IN_YEAR[language], 1):.2f}",
    }
    if language == "fr":
        amounts = {name: str(amount).replace(",", " ").replace(".", ",") for name, amount in amounts.items()}
    return dice.pick(wording["spellings"][language]).format(**amounts)


def open_positions(category: Table, role: str, dice: Dice) -> int:
    """Most offers are for one person. Roles that are hired in numbers often ask for several."""
    is_in_numbers = role in category.get("hired_in_numbers", ())
    return dice.randint(2, 8 if is_in_numbers else 3) if dice.chance(0.6 if is_in_numbers else 0.08) else 1
