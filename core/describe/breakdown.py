"""A cluster's offers by the values of any column, beside those of all the placed offers. Dates go by month."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
import pyarrow.compute as pc

from ..analysis import Analysis
from ..cache import derived
from ..offers.content import Content

BLANK = "(blank)"
VALUE_LENGTH = 120
MONTHS = (
    "jan",
    "f[eé][bv]",
    "mar(?!di)",
    "a[pv]r",
    "ma[iy]",
    "jui?n",
    "jui?l",
    "aug|ao[uû]",
    "sep",
    "oct",
    "nov",
    "d[eé]c",
)


@dataclass(frozen=True, eq=False)
class Breakdown:
    values: pd.Categorical  # for each offer of the file
    by_month: bool = False

    def table(self, analysis: Analysis, cluster: int) -> pd.DataFrame:
        """Each value's offers in the cluster, their share of it, and the value's share of all placed offers.

        Months come in order; other values come commonest first, if the cluster has them. The index is the value's code.
        """
        codes, names = self.values.codes, self.values.categories
        inside = np.bincount(codes[analysis.clusters == cluster], minlength=len(names))
        overall = np.bincount(codes[analysis.placed], minlength=len(names))
        shares = {"share": inside / inside.sum(), "overall_share": overall / overall.sum()}
        table = pd.DataFrame({"value": names, "offers": inside, **shares})
        if self.by_month:
            return table[overall > 0].sort_values("value")
        return table[inside > 0].sort_values(["offers", "value"], ascending=[False, True])


@derived("offers", "corpus")
def break_down(analysis: Analysis, column: str) -> Breakdown:
    offers = analysis.offers
    if column == offers.columns.label:
        spellings, codes, by_month = pd.Series([*offers.labels.categories, ""]), offers.labels.codes, False
    else:
        cells = pc.utf8_trim_whitespace(pc.utf8_slice_codeunits(offers.text(column), 0, VALUE_LENGTH))
        encoded = cells.combine_chunks().dictionary_encode()
        spellings, codes = encoded.dictionary.to_pandas(), encoded.indices.to_numpy()
        by_month = Content(cells.take(analysis.corpus.order[:1000])).is_date
    if by_month:
        spellings = months(spellings, day_first=analysis.corpus.vocabulary.language != "en")
    numbers, names = pd.factorize(spellings.replace("", BLANK))
    return Breakdown(pd.Categorical.from_codes(numbers[codes], names), by_month)


def months(dates: pd.Series, day_first: bool) -> pd.Series:
    """Each date as 2024-03, or as it was if it cannot be read. `day_first` decides only if no day is past the 12th."""
    year_first = dates.str.extract(r"^(\d{4})[-/.](\d\d?)").astype(float)
    year_last = dates.str.extract(r"^(\d\d?)[-/.](\d\d?)[-/.](\d{4}|\d\d)\b").astype(float)
    day_first = (year_last[0] > 12).any() or (day_first and not (year_last[1] > 12).any())
    year, month = year_first[0].fillna(year_last[2]), year_first[1].fillna(year_last[int(day_first)])

    spelt = dates[month.isna()].str.lower().astype(object)
    for number, name in enumerate(MONTHS, 1):
        found = spelt.str.extract(rf"\b(?:{name})[^\W\d]*\W+(?:\d\d?,? (?=\d{{4}}))?(\d{{4}}|\d\d)\b")[0].dropna()
        year[found.index], month[found.index] = found.astype(float), number

    read = month.between(1, 12)
    year, month = year.where(year > 99, year + 2000)[read].astype(int), month[read].astype(int)
    return dates.mask(read, year.astype("str") + "-" + month.astype("str").str.zfill(2))
