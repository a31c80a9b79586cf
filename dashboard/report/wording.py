"""Figures into English or French: the phrases are in phrases/, and Babel writes the numbers, dates and lists."""

import re
import tomllib
from functools import cache, reduce
from pathlib import Path
from string import Formatter
from typing import Any

import pandas as pd
from babel.dates import format_date
from babel.lists import format_list
from babel.numbers import format_currency, format_decimal, get_currency_symbol

from offermap.core.analysis import Analysis
from offermap.core.errors import OffermapError

LANGUAGES = {"en": "English", "fr": "Français"}
LONGEST_NAME = 60  # characters; it keeps the summary on its two pages
_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")  # XML forbids most of them


def legible(text: object, longest: int = LONGEST_NAME) -> str:
    """Users' text on one line of bounded length, with no character that a document cannot hold."""
    line = " ".join(_CONTROL.sub(" ", str(text)).split())
    return line if len(line) <= longest else line[: longest - 1].rstrip() + "…"


def default_language(analysis: Analysis) -> str:
    """French for French offers, and English for any others."""
    language = analysis.corpus.vocabulary.language
    return language if language in LANGUAGES else "en"


@cache
def _phrases(language: str) -> dict[str, Any]:
    text = (Path(__file__).with_name("phrases") / f"{language}.toml").read_text(encoding="utf-8")
    if language == "fr":  # French keeps a space before these marks, and a line must not break there
        text = re.sub(r" (?=[:;?%»])|(?<=«) ", "\N{NO-BREAK SPACE}", text)
    return tomllib.loads(text)


class Wording(Formatter):
    """Says phrases in one language. In a phrase, `{share:percent}` is written by the method of that name.

    `{count:rows}` counts one of the language's nouns, `{units}` is the analysis's unit, and a list is joined by "and".
    """

    def __init__(self, language: str, unit: str, currency: str = "") -> None:
        if language not in LANGUAGES:
            raise OffermapError(f"Reports cannot be written in “{language}”. Choose among: {', '.join(LANGUAGES)}.")
        self.language, self.unit, self.currency = language, unit, currency
        self._phrases = _phrases(language)

    def say(self, key: str, /, **facts: Any) -> str:
        """The phrase at a dotted key, filled in. Facts are only ever values, so braces in users' text stay text."""
        units = self._phrases["nouns"][self.unit][1]
        return self.format(self._phrase(key), **facts, units=units, Units=units.capitalize())

    def format_field(self, value: Any, spec: str) -> str:
        if isinstance(value, list):
            return format_list([self.format_field(item, spec) for item in value], locale=self._phrase("locale"))
        if spec in self._phrases["nouns"]:
            return self.counted(value, spec)
        if spec in self._phrases["choices"]:
            return self._phrases["choices"][spec][value]
        return getattr(self, spec)(value) if spec else str(value)

    def number(self, value: float) -> str:
        return format_decimal(round(value), locale=self.language)

    def counted(self, value: float, noun: str | None = None) -> str:
        return f"{self.number(value)}\N{NO-BREAK SPACE}{self.noun(value, noun)}"

    def noun(self, value: float, noun: str | None = None) -> str:
        """A noun, by default the unit, as it stands after that number."""
        singular, plural = self._phrases["nouns"][noun or self.unit]
        return singular if round(value) in self._phrase("singular") else plural

    def percent(self, share: float) -> str:
        """Rounded as on the pages, except that some is never 0% and nearly all is never 100%."""
        digits = f"{share:.0%}".removesuffix("%")
        digits = {"0": "<1", "100": ">99"}.get(digits, digits) if 0 < share < 1 else digits
        return self._phrase("percent").format(digits)

    def money(self, amount: float) -> str:
        if not self.currency:
            return self.number(amount)
        return format_currency(
            round(amount), self.currency, self._phrase("money"), self.language, currency_digits=False
        )

    def cell_format(self, measure: str) -> str:
        """A spreadsheet's format for a "count", a "share" or "money". Its separators follow the reader's computer."""
        if measure == "money" and self.currency:
            return self._phrase("money").replace("¤", f'"{get_currency_symbol(self.currency, self.language)}"')
        return "0%" if measure == "share" else "#,##0"

    def day(self, day: Any, pattern: str = "d MMM y") -> str:
        written = format_date(pd.Timestamp(day).date(), pattern, self.language)
        return re.sub("^1 ", self._phrase("first_day"), written).replace(" ", "\N{NO-BREAK SPACE}")

    def month(self, day: Any) -> str:
        return self.day(day, "MMM y")

    def plain(self, text: object) -> str:
        return legible(text)

    def name(self, text: object) -> str:
        return self._phrase("quoted").format(legible(text))

    def _phrase(self, key: str) -> Any:
        return reduce(dict.__getitem__, key.split("."), self._phrases)
