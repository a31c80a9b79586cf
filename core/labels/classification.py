"""Predict every offer's label without having seen it, and doubt the labels that the texts contradict."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse

from ..analysis import Analysis
from ..cache import derived
from ..errors import OffermapError
from ..offers import Offers, with_results
from ..progress import Progress, silent
from ..settings import Settings
from ..text.corpus import Corpus, build_corpus
from .calibration import calibrate
from .classifier import Classifier, Lesson, prediction_table, prepare, readable, tables
from .examples import NONE, Examples
from .ridge import Ridge
from .scores import Confusion, confusion

REPOST_EVIDENCE = 5  # how much likelier a label becomes when all of an offer's reposts carry it
SLIPS = 0.05  # the share of labels presumed wrong before reading the texts


@dataclass(frozen=True, eq=False)
class Classification:
    """`predicted`, `confidence` and `doubt` have one entry for each row of the file."""

    offers: Offers
    corpus: Corpus
    lesson: Lesson
    classifier: Classifier  # has seen every fold, so it predicts only the offers with no label
    fold_models: list[Ridge]
    cells: sparse.csr_array  # the training rows' features
    held_out: np.ndarray  # (training rows, labels)
    predicted: np.ndarray  # into `labels`, or NONE
    confidence: np.ndarray
    doubt: np.ndarray  # NaN with no label

    @property
    def examples(self) -> Examples:
        return self.lesson.examples

    @property
    def labels(self) -> tuple[str, ...]:
        return self.examples.labels

    @cached_property
    def scored(self) -> np.ndarray:
        """The rows that the scores cover. One whose words are all unknown stays in, with the best blind guess."""
        codes = self.examples.codes
        return np.flatnonzero((codes != NONE) & self.examples.testable[codes])

    @cached_property
    def confusion(self) -> Confusion:
        return confusion(self.labels, self.examples.codes[self.scored], self.predicted[self.scored])

    @cached_property
    def unlabelled(self) -> np.ndarray:
        """The rows that had no label and were given one, surest first."""
        order = self.examples.order
        rows = order[(self.offers.labels.codes[order] == NONE) & (self.predicted[order] != NONE)]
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
        """Every input row and column, then ours, and a reviewer's decisions."""
        results = self.results()
        if decisions:
            results["reviewed_label"] = pd.Series(decisions, dtype="str")
        return with_results(self.offers.table, results)


def classify(
    offers: Offers,
    settings: Settings | None = None,
    *,
    ngrams: int | None = None,
    corpus: Corpus | None = None,
    labels: pd.Categorical | None = None,
    progress: Progress = silent,
    **changes: Any,
) -> Classification:
    """Cross-validate the labels. Text settings come whole or by name, and `ngrams` reads the texts as opinions.

    An analysis's `corpus` saves building it again.
    """
    text = (settings or Settings()).change(**changes).text
    progress("Reading the words", 0.05)
    corpus = corpus or build_corpus(offers, text)
    lesson = prepare(offers, offers.labels if labels is None else labels, corpus, text, ngrams)
    features, sample_table = lesson.read()

    progress("Learning the labels", 0.25)
    fold_models, held_out = lesson.test(sample_table)
    classifier = lesson.learn(features, sample_table, held_out)
    judges = {NONE: (classifier.ridge, classifier.calibration)}
    for fold, model in enumerate(fold_models):
        judges[fold] = (model, calibrate(held_out[lesson.folds != fold], lesson.codes[lesson.folds != fold]))

    examples, done = lesson.examples, 0
    predicted, confidence, doubt = np.full(len(offers), NONE), np.zeros(len(offers)), np.full(len(offers), np.nan)
    votes = _votes(examples, offers)
    others = examples.order[len(lesson.sample) :]
    for batch, table in chain([(lesson.sample, sample_table)], tables(features, lesson.texts, others)):
        progress("Checking each offer", 0.55 + 0.45 * done / len(examples.order))
        done += len(batch)
        for fold, (model, calibration) in judges.items():
            inside = examples.folds[batch] == fold
            rows, cells = batch[inside], table[inside]
            if fold == NONE:
                rows, cells = readable(rows, cells)
            scores = model.scores(cells)
            predicted[rows], confidence[rows] = scores.argmax(axis=1), calibration.confidence(scores)
            doubt[rows] = _doubt(calibration.chances(scores), examples.codes[rows], votes[examples.groups[rows]])
    known = sample_table[: len(held_out)]
    return Classification(
        offers, corpus, lesson, classifier, fold_models, known, held_out, predicted, confidence, doubt
    )


@derived("offers", "corpus", "unreviewed_labels")
def classified(analysis: Analysis, progress: Progress = silent) -> Classification:
    """The cross-validation of an analysis's labels. Decisions leave it alone, so a queue keeps its order."""
    labels = analysis.unreviewed_labels
    return classify(analysis.offers, analysis.settings, corpus=analysis.corpus, labels=labels, progress=progress)


def labelled_table(analysis: Analysis) -> pd.DataFrame:
    """The analysis's table, with the classifier's columns too if there are labels enough to learn from."""
    results = analysis.results()
    with suppress(OffermapError):
        results = results.join(classified(analysis).results())
    return with_results(analysis.offers.table, results)


def _votes(examples: Examples, offers: Offers) -> sparse.csr_array:
    """(groups, labels): how many reposts carry each label. The rows of one id were labelled once, and count once."""
    known = examples.codes != NONE
    if offers.columns.id:
        rows = pd.DataFrame({"id": offers.part("id").to_pandas(), "group": examples.groups, "label": examples.codes})
        known &= ((rows["id"] == "") | ~rows.duplicated()).to_numpy()
    cells = (examples.groups[known], examples.codes[known])
    return sparse.csr_array((np.ones(known.sum()), cells), shape=(examples.groups.max() + 1, len(examples.labels)))


def _doubt(chances: np.ndarray, codes: np.ndarray, votes: sparse.csr_array) -> np.ndarray:
    """By Bayes's rule, the chance that the given label is a slip, from the text and the labels of its reposts."""
    is_given = codes[:, None] == np.arange(chances.shape[1])
    others = votes.toarray() - is_given
    chances = chances * (1 + REPOST_EVIDENCE * others / np.maximum(others.sum(axis=1, keepdims=True), 1))
    right = (1 - SLIPS) * np.sum(chances * is_given, axis=1)
    wrong = SLIPS * np.sum(chances * ~is_given, axis=1) / (chances.shape[1] - 1)
    return np.where(codes != NONE, wrong / (wrong + right), np.nan)
