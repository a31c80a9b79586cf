"""Judge each offer with the model that never saw its fold, and weigh the doubt on its label."""

from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy import sparse

from ..batches import in_batches
from ..offers import Offers
from ..progress import Progress
from .calibration import calibrate
from .classifier import Classifier, TrainingSet, readable
from .examples import NONE, Examples
from .ridge import Ridge

REPOST_EVIDENCE = 5  # how much likelier a label becomes when all of an offer's reposts carry it
SLIPS = 0.05  # the share of labels presumed wrong before reading the texts
COMMON_SLIPS = 0.75  # this share of slips go to a label as often as it is used; the others, to any label


class Verdicts(NamedTuple):
    """One entry for each row of the file."""

    predicted: np.ndarray  # into the labels, or NONE
    confidence: np.ndarray
    doubt: np.ndarray  # NaN with no label


def cross_predict(
    offers: Offers,
    training: TrainingSet,
    classifier: Classifier,
    fold_models: list[Ridge],
    held_out: np.ndarray,
    sample_table: sparse.csr_array,
    progress: Progress,
) -> Verdicts:
    """Labelled offers get their fold's model, calibrated on the other folds. The others get the `classifier`."""
    examples, votes = training.examples, _votes(training.examples, offers)
    models = {NONE: (classifier.ridge, classifier.calibration)}
    for fold, ridge in enumerate(fold_models):
        others = training.folds != fold
        models[fold] = ridge, calibrate(held_out[others], training.codes[others])
    verdicts = Verdicts(np.full(len(offers), NONE), np.zeros(len(offers)), np.full(len(offers), np.nan))

    sizes = np.bincount(examples.codes[examples.codes != NONE], minlength=len(examples.labels))
    slip_targets = (1 - COMMON_SLIPS) / len(sizes) + COMMON_SLIPS * sizes / sizes.sum()

    def judge(batch: np.ndarray, table: sparse.csr_array) -> None:
        for fold, (ridge, calibration) in models.items():
            inside = examples.folds[batch] == fold
            rows, cells = batch[inside], table[inside]
            if fold == NONE:  # a labelled offer with no known word still counts in the scores, with a blind guess
                rows, cells = readable(rows, cells)
            scores = ridge.scores(cells)
            verdicts.predicted[rows] = scores.argmax(axis=1)
            verdicts.confidence[rows] = calibration.confidence(scores)
            verdicts.doubt[rows] = _doubt(
                calibration.chances(scores), examples.codes[rows], votes[examples.groups[rows]], slip_targets
            )

    progress("Checking each offer", 0.55)
    judge(training.sample, sample_table)
    rest = np.sort(examples.order[len(training.sample) :])  # in the file's order, tokens are read without a copy
    if len(rest):
        in_batches(
            lambda batch: judge(rest[batch], classifier.features.transform(training.texts, rest[batch])), len(rest)
        )
    return verdicts


def _votes(examples: Examples, offers: Offers) -> sparse.csr_array:
    """(groups, labels): how many reposts carry each label. The rows of one id were labelled once, and count once."""
    known = examples.codes != NONE
    if offers.columns.id:
        rows = pd.DataFrame({"id": offers.part("id").to_pandas(), "group": examples.groups, "label": examples.codes})
        known &= ((rows["id"] == "") | ~rows.duplicated()).to_numpy()
    cells = (examples.groups[known], examples.codes[known])
    return sparse.csr_array((np.ones(known.sum()), cells), shape=(examples.groups.max() + 1, len(examples.labels)))


def _doubt(chances: np.ndarray, codes: np.ndarray, votes: sparse.csr_array, slip_targets: np.ndarray) -> np.ndarray:
    """By Bayes's rule, the chance that the given label is a slip, from the text and the labels of its reposts.

    `slip_targets` gives the share of slips that end in each label.
    """
    is_given = codes[:, None] == np.arange(len(slip_targets))
    other_votes = votes.toarray() - is_given
    repost_shares = other_votes / np.maximum(other_votes.sum(axis=1, keepdims=True), 1)
    chances = chances * (1 + REPOST_EVIDENCE * repost_shares)
    right = (1 - SLIPS) * np.sum(chances * is_given, axis=1)
    wrong = SLIPS * slip_targets[codes] * ((chances * ~is_given) @ (1 / (1 - slip_targets)))
    return np.where(codes != NONE, wrong / (wrong + right), np.nan)
