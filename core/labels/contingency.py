"""The table of labels against clusters as a recruiter reads it: in the scope's unit, with one score."""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass
from itertools import chain
from typing import Any

import numpy as np
import pandas as pd

from ..analysis import Analysis
from ..cache import derived
from ..categories import NO_LABEL
from ..clusters import agreement
from ..clusters.agreement import UNPLACED, Agreement, agree
from ..clusters.matching import best_kappa

MOST_SHOWN = 14  # rows, and columns: on a laptop's screen, more would leave no room for the counts
# Shares of the way from chance's kappa to a perfect one. They only choose a word; the figures stand beside it.
DEGREES = ((0.8, "closely"), (0.6, "well"), (0.35, "in part"), (0.1, "loosely"))
NO_DEGREE = "no better than chance"


@dataclass(frozen=True, eq=False)
class Gathered:
    """A cross table cut down to its largest rows and columns. One last row, and column, gathers the others."""

    counts: np.ndarray
    rows: list[list[Any]]  # the rows of the whole table that each one stands for
    columns: list[list[Any]]
    paired: int  # the first rows and columns are pairs, so they form a diagonal

    def members(self, row: int, column: int) -> tuple[list[Any], list[Any]]:
        """The rows and columns of the whole table behind a cell. One past the last stands for a total."""
        rows = self.rows[row : row + 1] or self.rows
        columns = self.columns[column : column + 1] or self.columns
        return list(chain(*rows)), list(chain(*columns))

    def named(self, column_names: Mapping[Any, str], column_noun: str) -> pd.DataFrame:
        """The counts, with a name for each row and column."""
        rows = [own[0] if len(own) == 1 else f"{len(own):,} other labels" for own in self.rows]
        columns = [
            column_names[own[0]] if len(own) == 1 else f"{len(own):,} other {column_noun}" for own in self.columns
        ]
        return pd.DataFrame(self.counts, rows, columns)


@dataclass(frozen=True, eq=False)
class Contingency:
    """How the labelled offers in scope are spread over the clusters."""

    agreement: Agreement  # counted in `unit`, where an analysis's own counts rows
    names: dict[int, str]  # of the clusters
    unit: str
    degree: str  # how well the two agree, in a word or a few
    from_clusters: int  # how much of `total` took its label from the clusters, and so agrees by construction

    @property
    def total(self) -> int:
        """How much of the scope has a label."""
        return self.agreement.offers

    @property
    def matched(self) -> int:
        """How much of the total is in the cluster that is paired with its label."""
        return int(self.agreement.table.to_numpy().diagonal()[: self.agreement.matched].sum())

    @property
    def share(self) -> float:
        """The one score: the share of the total that is matched."""
        return self.matched / self.total

    @property
    def table(self) -> pd.DataFrame:
        """Every label by every cluster's number, with a column UNPLACED if some offers are."""
        table = self.agreement.table.copy()
        if self.agreement.unplaced.any():
            table[UNPLACED] = self.agreement.unplaced
        return table

    @property
    def column_names(self) -> dict[int, str]:
        """A name for each column of `table`."""
        return self.names | {UNPLACED: "No cluster"}

    def gathered(self, most: int = MOST_SHOWN) -> Gathered:
        """The table, cut down to at most that many rows and about as many columns."""
        return gather(self.table, self.agreement.matched, most)

    def shown(self, most: int = MOST_SHOWN) -> pd.DataFrame:
        """The largest labels by their clusters, all by name, with the others gathered in a last row and column."""
        return self.gathered(most).named(self.column_names, "clusters")


@derived("labels", "categories", "clusters", "names", "weights", "in_scope", "scope.unit")
def contingency(analysis: Analysis) -> Contingency | None:
    """The contingency table of the labels and the clusters; None with fewer than two labels in scope."""
    counted = analysis.weights > 0
    weighted = agree(analysis.labels[counted], analysis.clusters[counted], analysis.weights[counted])
    if weighted is None or analysis.agreement is None:
        return None
    kappa, chance = analysis.agreement.scores.kappa, analysis.agreement.chance.kappa
    degree = next((word for least, word in DEGREES if kappa > chance + least * (1 - chance)), NO_DEGREE)
    adopted = analysis.categories.adopted
    from_clusters = 0 if adopted is None else analysis.weights[adopted.notna() & (adopted != NO_LABEL)].sum()
    return Contingency(weighted, analysis.names, analysis.scope.unit, degree, int(from_clusters))


def matched_share(analysis: Analysis, labels: pd.Categorical) -> float:
    """The `share` that the analysis would have with these labels."""
    counted = (analysis.weights > 0) & (labels.codes >= 0)
    table, _, numbers = agreement.contingency(
        labels.codes[counted], analysis.clusters[counted], analysis.weights[counted]
    )
    placed = table[:, numbers != UNPLACED]
    match = best_kappa(placed, table.sum(axis=1))
    return float(placed[match.labels, match.clusters].sum() / table.sum())


def gather(table: pd.DataFrame, paired: int, most: int = MOST_SHOWN) -> Gathered:
    """Keep the largest rows, their pairs, and the largest other columns that there is room for.

    The first `paired` rows and columns of `table` are pairs. Those that are kept come first, the largest leading.
    """
    counts = table.to_numpy()
    by_size, columns_by_size = (np.argsort(-counts.sum(axis=axis), kind="stable").tolist() for axis in (1, 0))
    largest = by_size if len(by_size) <= most else by_size[: most - 1]
    pairs = sorted((row for row in largest if row < paired and counts[row, row]), key=lambda row: -counts[row, row])
    rows = _with_rest([*pairs, *(row for row in largest if row not in pairs)], by_size)

    room = most if len(columns_by_size) <= most else max(most - 1, len(pairs))
    unpaired = [column for column in columns_by_size if column not in pairs]
    columns = _with_rest([*pairs, *unpaired][:room], columns_by_size)

    by_row = np.array([counts[own].sum(axis=0) for own in rows])
    cells = np.column_stack([by_row[:, own].sum(axis=1) for own in columns])
    return Gathered(cells, _keys(table.index, rows), _keys(table.columns, columns), len(pairs))


def _with_rest(kept: list[int], every: list[int]) -> list[list[int]]:
    rest = [place for place in every if place not in kept]
    return [[place] for place in kept] + ([rest] if rest else [])


def _keys(index: pd.Index, groups: list[list[int]]) -> list[list[Hashable]]:
    return [index[places].tolist() for places in groups]
