"""One way to sort offers into groups, for colours, breakdowns, terms, skills, pay and trends alike."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import pandas as pd
import pyarrow.compute as pc
from scipy import sparse

from ..analysis import Analysis
from ..cache import derived
from ..errors import OffermapError
from ..offers.columns import find_name

NO_GROUP = -1
NAME_LENGTH = 120  # a column of whole descriptions may be grouped by, and its values must still fit a list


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
        rows = np.flatnonzero((self.codes != NO_GROUP) & (weights != 0))
        return sparse.csr_array((weights[rows], (self.codes[rows], rows)), shape=(len(self.names), len(self.codes)))

    def crosstab(self, other: "Grouping", weights: np.ndarray) -> pd.DataFrame:
        """The weights of the offers, with this grouping's groups in rows and the other's in columns."""
        table = self.membership(weights) @ other.membership(np.ones_like(weights)).T
        return pd.DataFrame(table.toarray(), pd.Index(self.names, name=self.by), pd.Index(other.names, name=other.by))


def group_by(analysis: Analysis, by: str) -> Grouping:
    """Group the offers in scope by one of `GROUPINGS`, or else by the column of that name.

    A column whose name is also one of `GROUPINGS` is asked for as `column:NAME`.
    """
    whole = GROUPINGS[by](analysis) if by in GROUPINGS else _by_column(analysis, by.removeprefix("column:"))
    return Grouping(by, np.where(analysis.in_scope, whole.codes, NO_GROUP), whole.names, whole.numbers, whole.ordered)


def _by_cluster(analysis: Analysis) -> Grouping:
    codes = pd.Index(analysis.names).get_indexer(analysis.clusters)
    return Grouping("cluster", codes, tuple(analysis.names.values()), tuple(analysis.names))


def _by_label(analysis: Analysis) -> Grouping:
    return Grouping("label", analysis.labels.codes.astype(np.int64), tuple(analysis.labels.categories))


@derived("offers")
def _by_column(analysis: Analysis, asked: str) -> Grouping:
    """The commonest values come first. A blank cell is in no group."""
    column = find_name(asked, list(analysis.offers.table.columns))
    if column is None:
        raise OffermapError(
            f"Offers cannot be grouped by “{asked}”. Choose a column, or one of: {', '.join(GROUPINGS)}."
        )
    cells = pc.utf8_trim_whitespace(pc.utf8_slice_codeunits(analysis.offers.text(column), 0, NAME_LENGTH)).to_pandas()
    names = cells[cells != ""].value_counts().sort_index().sort_values(ascending=False, kind="stable").index
    return Grouping(column, names.get_indexer(cells), tuple(names))


GROUPINGS: dict[str, Callable[[Analysis], Grouping]] = {
    "cluster": _by_cluster,
    "label": _by_label,
}
