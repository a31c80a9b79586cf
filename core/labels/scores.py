"""How well predicted labels match given ones.

Every score is read off one confusion matrix. scikit-learn's take the offers themselves, and nine times as long.
"""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from ..errors import OffermapError

MAX_BETA = 100  # by then F is the recall


@dataclass(frozen=True, eq=False)
class Confusion:
    """A confusion matrix, and its scores."""

    labels: tuple[str, ...]
    counts: np.ndarray  # (given, predicted)

    @property
    def offers(self) -> int:
        """How many were scored."""
        return int(self.counts.sum())

    @property
    def accuracy(self) -> float:
        """The share whose predicted label is the given one."""
        return float(self.counts.trace() / self.offers)

    @property
    def baseline(self) -> float:
        """The accuracy of always answering the commonest label."""
        return float(self.counts.sum(axis=1).max() / self.offers)

    @property
    def kappa(self) -> float:
        """Cohen's: 0 by chance, 1 with no mistake."""
        chance = (self.counts.sum(axis=1) / self.offers) @ (self.counts.sum(axis=0) / self.offers)
        return float((self.accuracy - chance) / (1 - chance)) if chance < 1 else 0.0

    def by_label(self, beta: float = 1) -> pd.DataFrame:
        """Precision, recall and F-beta of each label that is given; 0/0 is 0."""
        check_beta(beta)
        hits, given, predicted = self.counts.diagonal(), self.counts.sum(axis=1), self.counts.sum(axis=0)
        table = pd.DataFrame({"label": self.labels, "offers": given})
        table["precision"], table["recall"] = hits / np.maximum(predicted, 1), hits / np.maximum(given, 1)
        table["f"] = (beta**2 + 1) * hits / np.where(hits > 0, beta**2 * given + predicted, 1)
        return table[given > 0].reset_index(drop=True)

    def averages(self, beta: float = 1) -> pd.DataFrame:
        """Micro weighs every offer the same, and with one label an offer it is the accuracy. Macro, every label."""
        macro = self.by_label(beta)[["precision", "recall", "f"]].mean()
        return pd.DataFrame({"micro": self.accuracy, "macro": macro}).T

    @property
    def table(self) -> pd.DataFrame:
        """The counts, with the labels' names."""
        return pd.DataFrame(self.counts, pd.Index(self.labels, name="given"), pd.Index(self.labels, name="predicted"))


def confusion(labels: tuple[str, ...], given: np.ndarray, predicted: np.ndarray) -> Confusion:
    """Count the pairs of `given` and `predicted` codes, which index `labels`."""
    size = len(labels)
    return Confusion(labels, np.bincount(given * size + predicted, minlength=size**2).reshape(size, size))


def check_beta(beta: float) -> None:
    """Refuse a beta for which F means nothing."""
    if not 0 < beta <= MAX_BETA:
        raise OffermapError(f"Beta must be above 0 and at most {MAX_BETA}. At 1, precision and recall weigh the same.")
