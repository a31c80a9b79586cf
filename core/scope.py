"""Which offers the figures are about, and what they count. Changing it never changes the clusters."""

from dataclasses import dataclass

import numpy as np

from .errors import OffermapError
from .offers import Offers
from .settings import Filter
from .text.corpus import Corpus

UNITS = ("jobs", "rows", "positions")


@dataclass(frozen=True)
class Scope:
    unit: str = "jobs"
    filters: tuple[Filter, ...] = ()

    def __post_init__(self) -> None:
        if self.unit not in UNITS:
            raise OffermapError(f"Offers cannot be counted in “{self.unit}”. Choose among: {', '.join(UNITS)}.")


def rows_in_scope(offers: Offers, corpus: Corpus, scope: Scope) -> np.ndarray:
    """Whether each row passes both the filters that the clusters were fitted under and the scope's own."""
    inside = corpus.included
    for wanted in scope.filters:
        inside = inside & offers.holding(wanted.column, wanted.values)[0]
    return inside


def row_weights(offers: Offers, corpus: Corpus, scope: Scope) -> np.ndarray:
    """What each row counts for: 0 outside the scope and, unless rows are counted, for a job's later rows."""
    inside = rows_in_scope(offers, corpus, scope)
    if scope.unit == "rows":
        return inside.astype(np.int64)
    rows = corpus.order[inside[corpus.order]]
    _, first = np.unique(corpus.originals[rows], return_index=True)
    return np.bincount(rows[first], minlength=len(offers))
