"""One way to sort offers into groups, for colours, breakdowns, terms, skills, pay and trends alike."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np
import pandas as pd
from scipy import sparse

from ..analysis import Analysis
from ..cache import derived
from ..errors import OffermapError
from ..offers.columns import find_name
from ..offers.values import read_values
from ..space.geometry import membership
from .occupations import coded
from .periods import PERIODS, calendar

NO_GROUP = -1
COLUMN = "column:"  # before a name, it asks for a column even if one of `GROUPINGS` has that name


@dataclass(frozen=True, eq=False)
class Grouping:
    """Each offer's group. Groups are numbered from 0, in the order in which they are shown."""

    by: str
    codes: np.ndarray  # (offers,) into `names`; NO_GROUP where an offer has none, or is outside the scope
    names: tuple[str, ...]
    numbers: tuple[int, ...] = ()  # for clusters and sub-clusters, the number that users know each by
    ordered: bool = False  # the groups follow one another, as months do, and must not be sorted by size

    @property
    def values(self) -> pd.Categorical:
        """Each offer's group by name, and missing where it has none."""
        return pd.Categorical.from_codes(self.codes, pd.Index(self.names, dtype="str"))

    def rows(self, name: str) -> np.ndarray:
        """The rows of one group."""
        return np.flatnonzero(self.codes == self.names.index(name))

    def sizes(self, weights: np.ndarray) -> pd.Series:
        """The sum of the offers' weights in each group, by name."""
        return pd.Series(self.membership(weights).sum(axis=1), pd.Index(self.names, name=self.by))

    def membership(self, weights: np.ndarray) -> sparse.csr_array:
        """The (groups, offers) matrix of weights: multiplying by it adds up any offers' values by group."""
        return membership(np.where(weights != 0, self.codes, NO_GROUP), len(self.names), weights)

    def crosstab(self, other: "Grouping", weights: np.ndarray) -> pd.DataFrame:
        """The weights of the offers, with this grouping's groups in rows and the other's in columns."""
        table = self.membership(weights) @ other.membership(np.ones_like(weights)).T
        return pd.DataFrame(table.toarray(), pd.Index(self.names, name=self.by), pd.Index(other.names, name=other.by))


def group_by(analysis: Analysis, by: str) -> Grouping:
    """Group the offers in scope by one of `GROUPINGS`, or else by the column of that name.

    A column whose name is also one of `GROUPINGS` is asked for as `column:NAME`.
    """
    whole = GROUPINGS[by](analysis) if by in GROUPINGS else _by_column(analysis, by.removeprefix(COLUMN))
    return Grouping(by, np.where(analysis.in_scope, whole.codes, NO_GROUP), whole.names, whole.numbers, whole.ordered)


def _by_cluster(analysis: Analysis) -> Grouping:
    codes = pd.Index(analysis.names).get_indexer(analysis.clusters)
    return Grouping("cluster", codes, tuple(analysis.names.values()), tuple(analysis.names))


def _by_subcluster(analysis: Analysis) -> Grouping:
    names = analysis.partition.tree.distinct_names()
    return Grouping(
        "subcluster", pd.Index(names).get_indexer(analysis.subclusters), tuple(names.values()), tuple(names)
    )


@derived("offers")
def _by_column(analysis: Analysis, asked: str) -> Grouping:
    """The commonest values come first. A blank cell is in no group."""
    column = find_name(asked, list(analysis.offers.table.columns))
    if column is None:
        raise OffermapError(
            f"Offers cannot be grouped by “{asked}”. Choose a column, or one of: {', '.join(GROUPINGS)}."
        )
    return _by_values(column, read_values(analysis.offers.text(column)))


def _by_values(by: str, values: pd.Categorical) -> Grouping:
    return Grouping(by, values.codes.astype(np.int64), tuple(values.categories))


def _by_period(analysis: Analysis, every: str) -> Grouping:
    periods = calendar(analysis, every)
    return Grouping(every, periods.codes, periods.names, ordered=True)


@derived("corpus", "framework", "overruled")
def _by_occupation(analysis: Analysis, level: str) -> Grouping:
    """By `occupation` or by `family`, the commonest first."""
    found = coded(analysis).table(analysis.corpus.vocabulary.language)[level]
    names = found.value_counts().sort_index().sort_values(ascending=False, kind="stable").index
    return Grouping(level, names.get_indexer(found), tuple(names))


GROUPINGS: dict[str, Callable[[Analysis], Grouping]] = {
    "cluster": _by_cluster,
    "subcluster": _by_subcluster,
    "label": lambda analysis: _by_values("label", analysis.labels),
    **{level: partial(_by_occupation, level=level) for level in ("occupation", "family")},
    "employer": lambda analysis: _by_values("employer", analysis.offers.employers),
    "place": lambda analysis: _by_values("place", analysis.offers.places),
    **{every: partial(_by_period, every=every) for every in PERIODS},
}
