"""How far clusters agree with the recruiters' labels.

Every score is read off one contingency table. scikit-learn's take the offers themselves, and ten times as long.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd
from scipy.special import entr

from .matching import MAX_BRANCHES, best_f, best_kappa

UNPLACED = 0  # clusters are numbered from 1
SHUFFLES = 20  # enough for the scores of chance to two decimals


@dataclass(frozen=True)
class Scores:
    """Agreement scores, each 1 at best. Kappa and F are at their best over the matchings of clusters to labels."""

    rand: float
    adjusted_rand: float
    kappa: float
    f: float
    nmi: float
    f_is_exact: bool = True  # False if the search for the best allocation reached its bound


@dataclass(frozen=True, eq=False)
class Agreement:
    """The contingency table of labels against clusters, and its scores."""

    scores: Scores
    table: pd.DataFrame  # labels x cluster numbers, with the pairs matched for kappa on the diagonal
    matched: int  # the length of that diagonal
    unplaced: np.ndarray  # for each label of the table, its offers that have no cluster; they count as misses

    @property
    def offers(self) -> int:
        """How many offers the scores cover: those with a label, placed or not."""
        return int(self.table.to_numpy().sum() + self.unplaced.sum())

    @property
    def by_label(self) -> pd.DataFrame:
        """Each label's size, its matched cluster, and that cluster's precision and recall for it."""
        table, pairs = self.table.to_numpy(), self.matched
        hits, totals = table.diagonal()[:pairs], table.sum(axis=1) + self.unplaced
        matches = pd.DataFrame(
            {
                "cluster": pd.array(self.table.columns[:pairs], dtype="Int64"),
                "precision": hits / table.sum(axis=0)[:pairs],
                "recall": hits / totals[:pairs],
            }
        )
        labels = pd.DataFrame({"label": self.table.index, "offers": totals})
        return labels.join(matches).fillna({"precision": 0, "recall": 0})

    @cached_property
    def chance(self) -> Scores:
        """The mean scores of shuffled labels, maximised in the same way."""
        from scipy.stats import random_table

        table = np.column_stack([self.table.to_numpy(), self.unplaced])
        shuffled = random_table(table.sum(axis=1), table.sum(axis=0), seed=0).rvs(SHUFFLES)
        scores = [score_table(one, slice(-1), MAX_BRANCHES // SHUFFLES) for one in shuffled]
        means = pd.DataFrame(scores).mean().to_dict()
        return Scores(**means | {"f_is_exact": means["f_is_exact"] == 1})


def agree(labels: pd.Categorical, clusters: np.ndarray, weights: np.ndarray | None = None) -> Agreement | None:
    """Score every labelled offer, as `score_with_misses` does. None unless the placed ones carry two labels or more."""
    labelled = labels.codes >= 0
    whole, codes, numbers = contingency(
        labels.codes[labelled], clusters[labelled], None if weights is None else weights[labelled]
    )
    placed = numbers != UNPLACED
    table, numbers, totals = whole[:, placed], numbers[placed], whole.sum(axis=1)
    if np.count_nonzero(table.sum(axis=1)) < 2:
        return None
    match = best_kappa(table, totals)
    largest_first = np.argsort(-table[match.labels, match.clusters], kind="stable")
    rows, columns = (
        np.append(matched[largest_first], np.setdiff1d(np.arange(size), matched))
        for matched, size in zip((match.labels, match.clusters), table.shape, strict=True)
    )
    ordered = pd.DataFrame(table[np.ix_(rows, columns)], labels.categories[codes[rows]], numbers[columns])
    return Agreement(score_table(whole, placed), ordered, len(match.labels), (totals - table.sum(axis=1))[rows])


def score_with_misses(label_codes: np.ndarray, clusters: np.ndarray) -> Scores:
    """Scores over every labelled offer, placed or not, so that methods are compared on the same offers."""
    labelled = label_codes >= 0
    table, _, numbers = contingency(label_codes[labelled], clusters[labelled])
    return score_table(table, matchable=numbers != UNPLACED)


def contingency(
    rows: np.ndarray, columns: np.ndarray, weights: np.ndarray | None = None
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The counts of each pair of values, then the values of its rows and of its columns."""
    (rows, row_values), (columns, column_values) = pd.factorize(rows, sort=True), pd.factorize(columns, sort=True)
    shape = (len(row_values), len(column_values))
    counts = np.bincount(rows * shape[1] + columns, weights, minlength=np.prod(shape)).astype(np.int64)
    return counts.reshape(shape), row_values, column_values


def jaccard(table: np.ndarray) -> np.ndarray:
    """For each cell of a contingency table, the share of its row's and its column's union that it holds."""
    return table / (table.sum(axis=1, keepdims=True) + table.sum(axis=0) - table)


def score_table(table: np.ndarray, matchable: np.ndarray | slice = slice(None), branches: int = MAX_BRANCHES) -> Scores:
    """Score a labels x clusters table. Offers outside the `matchable` columns are misses."""
    totals = table.sum(axis=1)
    f = best_f(table[:, matchable], totals, branches)
    kappa = best_kappa(table[:, matchable], totals)
    return Scores(rand(table), adjusted_rand(table), kappa.score, f.score, nmi(table), f.exact)


def rand(table: np.ndarray) -> float:
    """The paper's form, which counts an offer's pair with itself."""
    cells, rows, columns, total = (np.sum(counts.astype(float) ** 2) for counts in _margins(table))
    return float((2 * cells - rows - columns + total) / total)


def adjusted_rand(table: np.ndarray) -> float:
    """Hubert and Arabie's index: 0 by chance, 1 for the same partition."""
    cells, rows, columns, total = (np.sum(counts * (counts - 1.0)) for counts in _margins(table))
    expected = rows * columns / max(total, 1)
    most = (rows + columns) / 2
    return float((cells - expected) / (most - expected)) if most != expected else 1.0


def nmi(table: np.ndarray) -> float:
    """Mutual information, over the mean of the two entropies."""
    joint, rows, columns, _ = (entr(counts / table.sum()).sum() for counts in _margins(table))
    return float(max(2 * (rows + columns - joint) / (rows + columns), 0)) if rows + columns else 1.0


def _margins(table: np.ndarray) -> tuple[np.ndarray, ...]:
    return table, table.sum(axis=1), table.sum(axis=0), table.sum()
