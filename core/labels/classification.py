"""Predict every offer's label without having seen it, and doubt the labels that the texts contradict."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse

from ..analysis import Analysis
from ..cache import derived
from ..categories import CLEANED_COLUMN, REVIEWED_COLUMN, read_cleaning, with_decisions
from ..errors import OffermapError
from ..offers import Offers, as_offers, with_results
from ..progress import Progress, silent
from ..settings import Settings
from ..text.corpus import Corpus, build_corpus
from .classifier import Classifier, TrainingSet, prediction_table, training_set
from .examples import NONE, Examples
from .prediction import cross_predict
from .ridge import Ridge
from .scores import Confusion, confusion


@dataclass(frozen=True, eq=False)
class Classification:
    """What `classify` finds. `given`, `predicted`, `confidence` and `doubt` have one entry for each row of the file."""

    offers: Offers
    corpus: Corpus
    given: pd.Categorical  # the labels that were learnt and checked
    reviewed: dict[int, str]  # the decisions that are already in `given`, by row
    training: TrainingSet
    classifier: Classifier  # has seen every fold, so it predicts only the offers with no label
    fold_models: list[Ridge]
    cells: sparse.csr_array  # the training rows' features
    held_out: np.ndarray  # (training rows, labels)
    predicted: np.ndarray  # into `labels`, or NONE
    confidence: np.ndarray
    doubt: np.ndarray  # NaN with no label

    @property
    def examples(self) -> Examples:
        """The offers that were learnt from, and their folds."""
        return self.training.examples

    @property
    def labels(self) -> tuple[str, ...]:
        """Those that were learnt."""
        return self.examples.labels

    @property
    def is_cleaned(self) -> bool:
        """Whether the labels that were learnt are other than the file's own."""
        return self.given is not self.offers.labels

    @cached_property
    def scored(self) -> np.ndarray:
        """The rows that the scores cover. One whose words are all unknown stays in, with the best blind guess."""
        codes = self.examples.codes
        return np.flatnonzero((codes != NONE) & self.examples.testable[codes])

    @cached_property
    def confusion(self) -> Confusion:
        """The given labels against those predicted out of fold."""
        return confusion(self.labels, self.examples.codes[self.scored], self.predicted[self.scored])

    @cached_property
    def unlabelled(self) -> np.ndarray:
        """The rows that had no label and were given one, surest first."""
        order = self.examples.order
        rows = order[(self.given.codes[order] == NONE) & (self.predicted[order] != NONE)]
        return rows[np.argsort(-self.confidence[rows], kind="stable")]

    def cell(self, given: str | Sequence[str], predicted: str | Sequence[str]) -> np.ndarray:
        """The rows behind one cell of the confusion matrix, or behind several, surest first."""
        is_given, is_predicted = (np.isin(self.labels, names) for names in (given, predicted))
        rows = self.scored
        rows = rows[is_given[self.examples.codes[rows]] & is_predicted[self.predicted[rows]]]
        return rows[np.argsort(-self.confidence[rows], kind="stable")]

    @cached_property
    def notices(self) -> tuple[str, ...]:
        """What was left out, and why."""
        examples, notices = self.examples, list(self.examples.notices)
        if unread := np.sum(self.corpus.included & (self.predicted == NONE)):
            notices.append(f"No label was predicted for {unread:,} of the offers: they have no text, or no known word.")
        if filtered := np.sum(~self.corpus.included):
            notices.append(f"The filters leave out {filtered:,} of the offers.")
        if np.sum(examples.codes != NONE) > len(examples.training):
            notices.append(f"The classifier learnt from {len(examples.training):,} offers, then checked all of them.")
        return tuple(notices)

    def results(self) -> pd.DataFrame:
        """Our columns alone, one row for each offer."""
        return prediction_table(self.labels, self.predicted, self.confidence).assign(doubt=self.doubt)

    def table(self, decisions: dict[int, str] | None = None) -> pd.DataFrame:
        """Every input row and column, then ours, and a reviewer's `decisions` by row."""
        results = self.results()
        if reviewed := self.reviewed | (decisions or {}):
            results[REVIEWED_COLUMN] = pd.Series(reviewed, dtype="str")
        if decisions or self.is_cleaned:
            results[CLEANED_COLUMN] = with_decisions(self.given, decisions or {})
        return with_results(self.offers.table, results)


def classify(
    offers: Offers | Analysis | pd.DataFrame | str | Path,
    settings: Settings | None = None,
    *,
    ngrams: int | None = None,
    corpus: Corpus | None = None,
    progress: Progress = silent,
    **changes: Any,
) -> Classification:
    """Learn the labels from the texts, predict the missing ones, and doubt those that the texts contradict.

    Args:
        offers: A file, a DataFrame, what `read_offers` returns, or an analysis. The cleaned labels are learnt: those
            of the analysis, or those that an export holds.
        settings: Every setting at once; only those of the text count.
        ngrams: Read the texts as opinions: every word, in phrases of up to that many.
        corpus: That of an analysis of these offers, which saves building it again.
        progress: Called with the step that is starting and the share already done.
        **changes: Settings by name, such as `parts=["title"]`.

    Raises:
        OffermapError: Fewer than two labels have two different offers each.
    """
    if isinstance(offers, Analysis):
        if settings is None and not changes:
            corpus = offers.corpus
        settings, labels, reviewed = settings or offers.settings, offers.labels, offers.decisions
        offers = offers.offers
    else:
        offers = as_offers(offers)
        categories, reviewed = read_cleaning(offers)
        labels = with_decisions(categories.apply(offers.labels), reviewed)
    text = (settings or Settings()).change(**changes).text
    progress("Reading the words", 0.05)
    corpus = corpus or build_corpus(offers, text)
    return _classify(offers, corpus, labels, reviewed, training_set(offers, labels, corpus, text, ngrams), progress)


@derived("offers", "corpus", "unreviewed_labels")
def classified(analysis: Analysis, progress: Progress = silent) -> Classification:
    """The cross-validation of an analysis's labels. Decisions leave it alone, so a queue keeps its order."""
    offers, labels, corpus = analysis.offers, analysis.unreviewed_labels, analysis.corpus
    training = training_set(offers, labels, corpus, analysis.settings.text, cache=analysis.cache)
    return _classify(offers, corpus, labels, {}, training, progress)


def labelled_table(analysis: Analysis) -> pd.DataFrame:
    """The analysis's table, with the classifier's columns too if there are labels enough to learn from."""
    results = analysis.results()
    with suppress(OffermapError):
        results = results.join(classified(analysis).results())
    return with_results(analysis.offers.table, results)


def _classify(
    offers: Offers,
    corpus: Corpus,
    labels: pd.Categorical,
    reviewed: dict[int, str],
    training: TrainingSet,
    progress: Progress,
) -> Classification:
    progress("Learning the labels", 0.25)
    features, table = training.fit_features()
    fold_models, held_out = training.cross_validate(table)
    classifier = training.fit(features, table, held_out)
    verdicts = cross_predict(offers, training, classifier, fold_models, held_out, table, progress)
    cells = table[: len(held_out)]
    return Classification(
        offers, corpus, labels, reviewed, training, classifier, fold_models, cells, held_out, *verdicts
    )
