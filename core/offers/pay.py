"""Each offer's pay: from its columns or, with none, from a description that states it plainly."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from ..batches import in_batches
from ..errors import OffermapError
from .frames import with_results
from .model import Offers
from .names import has_word
from .pay_text import CURRENCY, Pay, folded, parse_pay
from .read import as_offers

USUAL_HOURS, FRENCH_HOURS = 40, 35  # in a full-time week
TERMS_HEADERS = r"period\w* frequenc\w* interval\w* unit\w* currency devise moneda wahrung type code basis"
BOUND_HEADERS = r"min\w* max\w* from to low\w* high\w* von bis desde hasta"
OTHER_DOLLARS = {
    "CAD": "canada",
    "AUD": "australia",
    "NZD": "new zealand",
    "SGD": "singapore",
    "MXN": "(?<!new )mexico",
    "ARS": "argentina",
    "CLP": "chile",
    "COP": "colombia",
}
_PAY_WORD = (
    "salary|pay|compensation|wage|hourly rate|salaire|r[eé]mun[eé]ration|salari(?:o|al)|sueldo|retribuci[oó]n"
    "|remuneraci[oó]n|gehalt|verg[uü]tung|lohn"
)
# An amount soon after a word for pay, with nothing between them that makes it an extra.
_STATED = re.compile(
    rf"(?:\b|(?<=[a-z])(?=gehalt|lohn))(?:{_PAY_WORD})(?![a-z])"
    r"(?:(?!plus|bonus|commission|comision|prime|allowance|budget)[^\d.+!?;]){0,35}\d(?:[^.!?;\n]|\.\S){0,60}"
    r"|[$£€]\d[\d.,]*(?: ?(?:-|to) ?[$£€]?\d[\d.,]*)? ?(?:per |an |/ ?)h(?:our|r)\b"
)
_MIGHT_STATE = rf"(?i)(?:{_PAY_WORD})[^\d.+!?;]{{0,40}}\d|\d ?(?:per |an |/ ?)h(?:our|r)"
_SPANISH = re.compile("salari[oa]|sueldo|retribuc|remunerac")  # where "$" may be any of several pesos
_MONEY = re.compile(
    rf"^\D*(?:{CURRENCY} ?\d|\d[\d., ]*k?(?: ?(?:-|to|a|et|y|bis) ?\d[\d., ]*k?)? ?(?:{CURRENCY}|brut))"
)


@dataclass(frozen=True)
class PayRule:
    """How pay becomes that of a full-time year. With no `hours`, a week has 40, or 35 where pay is written in French.

    `convert` takes any offers, with no clustering, so Dask can map it over the partitions of a table.
    """

    hours: float | None = None  # in a week
    days: float = 5  # in a week
    weeks: float = 52  # paid in a year

    def __post_init__(self) -> None:
        for value, most, what in (
            (self.hours, 168, "hours in a week"),
            (self.days, 7, "days in a week"),
            (self.weeks, 53, "weeks in a year"),
        ):
            if value is not None and not 0 < value <= most:
                raise OffermapError(f"The {what} must be above 0 and at most {most}, not {value:g}.")

    def __str__(self) -> str:
        hours = f"{self.hours:g} hours" if self.hours else f"{USUAL_HOURS} hours ({FRENCH_HOURS} for pay in French)"
        return f"A full-time year is {self.weeks:g} weeks of {self.days:g} days or {hours}, or 12 months unless stated."

    def convert(self, offers: Offers | pd.DataFrame) -> pd.DataFrame:
        """The offers, with `pay_min`, `pay_max`, `pay_period`, `pay_currency` and `pay_yearly`."""
        if isinstance(offers, pd.DataFrame) and offers.empty:  # as when Dask asks what the columns will be
            return with_results(offers, self.yearly(_table([])))
        offers = as_offers(offers)
        return with_results(offers.table, self.yearly(stated_pay(offers)))

    def yearly(self, stated: pd.DataFrame) -> pd.DataFrame:
        """The five columns of results, from what `stated_pay` gives."""
        hours = self.hours or np.where(stated["french_hours"] == 1, FRENCH_HOURS, USUAL_HOURS)
        times = {
            "hour": hours * self.weeks,
            "day": self.days * self.weeks,
            "week": self.weeks,
            "month": stated["instalments"],
            "year": 1,
        }
        factors = np.select([stated["period"] == period for period in times], list(times.values()), np.nan)
        return pd.DataFrame(
            {
                "pay_min": stated["least"],
                "pay_max": stated["most"],
                "pay_period": stated["period"],
                "pay_currency": stated["currency"],
                "pay_yearly": ((stated["least"] + stated["most"]) / 2 * factors).round(2),
            }
        )


def stated_pay(offers: Offers) -> pd.DataFrame:
    """The fields of `Pay` for each offer, missing where it states none."""
    if names := offers.columns.of("pay"):
        stated = _each_distinct([_with_decimals(offers.text(name)) for name in names], _column_reader(names))
    else:
        stated = _each_distinct([_descriptions_stating_pay(offers)], _from_description)
    dollars = np.flatnonzero(stated["currency"] == "$")
    places = offers.part("place").take(dollars).to_pandas()
    codes = {place: _dollar_of(place) for place in places.unique()}
    stated.loc[dollars, "currency"] = places.map(codes).to_numpy()
    return stated


def _each_distinct(columns: list[pa.ChunkedArray], read: Callable[..., Pay | None]) -> pd.DataFrame:
    cells = pd.DataFrame({number: column.to_pandas() for number, column in enumerate(columns)})
    places = cells.groupby(list(cells.columns), sort=False).ngroup().to_numpy()
    distinct = cells.iloc[np.unique(places, return_index=True)[1]]
    return _table([read(*row) for row in distinct.to_numpy().tolist()]).iloc[places].reset_index(drop=True)


def _table(pays: list[Pay | None]) -> pd.DataFrame:
    table = pd.DataFrame([pay or (None,) * len(Pay._fields) for pay in pays], columns=list(Pay._fields))
    words = ["period", "currency"]
    return table.astype({name: "str" if name in words else float for name in table}).replace(
        dict.fromkeys(words, ""), np.nan
    )


def _column_reader(names: Sequence[str]) -> Callable[..., Pay | None]:
    """The columns of a range come before any other amount, which may be a median or a conversion."""
    terms = [place for place, name in enumerate(names) if has_word(name, TERMS_HEADERS)]
    amounts = [place for place in range(len(names)) if place not in terms]
    bounds = [place for place in amounts if has_word(names[place], BOUND_HEADERS)][:2]

    def read(*cells: str) -> Pay | None:
        context = [cell for place, cell in enumerate(cells) if place in terms or not re.search(r"\d", cell)]
        found = {place: pay for place in amounts if (pay := parse_pay(cells[place], *context, names[place]))}
        ends = [found[place] for place in bounds if place in found] or list(found.values())[:1]
        if not ends:
            return None
        return ends[0]._replace(least=min(end.least for end in ends), most=max(end.most for end in ends))

    return read


def _with_decimals(cells: pa.ChunkedArray) -> pa.ChunkedArray:
    """In a column that writes 17.5, 21.375 is no twenty-one thousand. A fourth decimal tells the parser so."""
    has_decimals = pc.any(pc.match_substring_regex(cells, r"^\d+\.(?:\d\d?|\d{4,})$")).as_py()
    return pc.replace_substring_regex(cells, r"^(\d+\.\d{3})$", r"\10") if has_decimals else cells


def _descriptions_stating_pay(offers: Offers) -> pa.ChunkedArray:
    """Blank where a quick search finds no amount near a word for pay."""
    texts = offers.part("description", "profile")

    def kept(rows: slice) -> pa.Array:
        some = texts[rows].combine_chunks()
        return pc.if_else(pc.match_substring_regex(some, _MIGHT_STATE), some, pa.scalar("", some.type))

    return pa.chunked_array(in_batches(kept, len(texts)))


def _from_description(text: str) -> Pay | None:
    """A number counts as pay only with its currency, or called gross."""
    for sentence in _STATED.findall(re.sub(r"<[^<>]{0,200}>|&nbsp;|\*", " ", text).lower()):
        pay = parse_pay(sentence) if _MONEY.search(folded(sentence)) else None
        if pay and not (pay.currency == "$" and _SPANISH.match(sentence)):
            return pay
    return None


def _dollar_of(place: str) -> str:
    return next((code for code, country in OTHER_DOLLARS.items() if re.search(rf"\b{country}\b", folded(place))), "USD")
