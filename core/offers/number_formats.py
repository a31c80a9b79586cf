"""A number as its spreadsheet format shows it (ECMA-376, 18.8.31), except that no digit is rounded away."""

import re
from decimal import Decimal
from functools import cache

from .cells import EXACT_DIGITS

_TOKEN = re.compile(r'"[^"]*"|\[[^\]]*\]|[\\_*].|.', re.DOTALL)
_DIGITS = ("0", "#", "?")
_UNSUPPORTED = re.compile(r"[A-Za-z@/]|\[[<>=].*")  # dates, exponents, fractions and conditions


def shown(number: float, number_format: str | None) -> str:
    """The number with its format's leading zeros, decimals, percent sign and currency: 01000, 15%, $30,000.00."""
    value = Decimal(f"{number:.{EXACT_DIGITS}g}")
    tokens = _first_section(number_format or "")
    places = [place for place, token in enumerate(tokens) if token in _DIGITS]
    if not (places and value.is_finite()) or any(map(_UNSUPPORTED.fullmatch, tokens)):
        return f"{value:f}" if abs(value.adjusted()) < 2 * EXACT_DIGITS else str(number)
    start, end = places[0], places[-1] + 1
    magnitude = abs(value).scaleb(2 * tokens.count("%")).normalize()
    before, after = "".join(map(_literal, tokens[:start])), "".join(map(_literal, tokens[end:]))
    return f"{'-' * (value < 0)}{before}{_digits(magnitude, tokens[start:end])}{after}".strip()


@cache
def _first_section(number_format: str) -> list[str]:
    tokens = _TOKEN.findall(number_format)
    return tokens[: tokens.index(";")] if ";" in tokens else tokens


def _digits(magnitude: Decimal, pattern: list[str]) -> str:
    point = pattern.index(".") if "." in pattern else len(pattern)
    whole, _, decimals = f"{magnitude:f}".partition(".")
    whole, decimals = whole.zfill(pattern[:point].count("0")), decimals.ljust(pattern[point:].count("0"), "0")
    if "," in pattern[:point]:
        whole = f"{int(whole):,}"
    elif len(whole) == sum(token in _DIGITS for token in pattern[:point]):  # as in a telephone number
        digits = iter(whole)
        whole = "".join(next(digits) if token in _DIGITS else _literal(token) for token in pattern[:point])
    return f"{whole}.{decimals}" if decimals else whole


def _literal(token: str) -> str:
    """What a token shows. Padding, colours and scaling commas show nothing."""
    if token.startswith("[$"):  # a currency and its locale, as in [$€-407]
        return token[2:-1].partition("-")[0]
    if token[0] in "[_*,.":
        return ""
    return token[1:] if token[0] == "\\" else token.strip('"')
